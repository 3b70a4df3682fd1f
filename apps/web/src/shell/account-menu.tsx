import clsx from "clsx";
import { ChevronsUpDown, LogOut, Monitor, Moon, Plus, Sun } from "lucide-react";
import { useTheme } from "next-themes";
import { type ReactNode, useState } from "react";
import { useSession } from "@/api";
import { request } from "@/api/request";
import { signOut, switchWorkspace } from "@/auth/actions";
import { Logo } from "@/ui/logo";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/ui/menu";
import { NameDialog } from "@/ui/name-dialog";

const THEMES = [
  { value: "light", label: "Light", Icon: Sun },
  { value: "dark", label: "Dark", Icon: Moon },
  { value: "system", label: "Match the system", Icon: Monitor },
];

export function AccountMenu({ nameClass }: { nameClass: string }): ReactNode {
  const { user, workspace, workspaces } = useSession();
  const { theme, setTheme } = useTheme();
  const [creating, setCreating] = useState(false);
  const trigger = (
    <button type="button" className="flex h-10 items-center gap-2 rounded-md px-1.5 hover:bg-hover sm:mt-1 sm:mb-2">
      <Logo />
      <span className={clsx("flex min-w-0 flex-1 items-center gap-1", nameClass)}>
        <span className="flex-1 truncate text-left font-semibold">{workspace.name}</span>
        <span className="sr-only">: account menu</span>
        <ChevronsUpDown className="size-3.5 text-faint" />
      </span>
    </button>
  );
  return (
    <>
      <Menu trigger={trigger} align="start" className="w-64">
        <MenuLabel>{user.email}</MenuLabel>
        {workspaces.map(({ id, name }) => (
          <MenuItem key={id} checked={id === workspace.id} onSelect={() => switchWorkspace(id)}>
            {name}
          </MenuItem>
        ))}
        <MenuItem icon={<Plus />} onSelect={() => setCreating(true)}>
          New workspace
        </MenuItem>
        <MenuSeparator />
        {THEMES.map(({ value, label, Icon }) => (
          <MenuItem key={value} icon={<Icon />} checked={theme === value} onSelect={() => setTheme(value)}>
            {label}
          </MenuItem>
        ))}
        <MenuSeparator />
        <MenuItem icon={<LogOut />} onSelect={() => signOut()}>
          Sign out
        </MenuItem>
      </Menu>
      {creating && (
        <NameDialog
          title="New workspace"
          action="Create"
          onClose={() => setCreating(false)}
          onSave={(name) => request("/api/session/workspaces", { name }).then(() => location.assign("/"))}
        />
      )}
    </>
  );
}
