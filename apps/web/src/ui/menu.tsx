import clsx from "clsx";
import { Check, Ellipsis } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { Kbd } from "./kbd";

type MenuProps = ComponentProps<typeof Radix.Content> & { trigger: ReactElement };

export function Menu({ trigger, className, ...rest }: MenuProps): ReactNode {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className={clsx(
            "floating max-h-(--radix-dropdown-menu-content-available-height) max-w-80 min-w-48 overflow-y-auto p-1",
            className,
          )}
          {...rest}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}

/** The three dots at the end of a row. */
export function MoreMenu({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const trigger = (
    <button
      type="button"
      aria-label={label}
      className="relative shrink-0 rounded-md p-1.5 text-muted hover:bg-hover hover:text-fg"
    >
      <Ellipsis />
    </button>
  );
  return <Menu trigger={trigger}>{children}</Menu>;
}

type ItemProps = ComponentProps<typeof Radix.Item> & {
  icon?: ReactNode;
  shortcut?: string;
  danger?: boolean;
  checked?: boolean;
};

export function MenuItem({ icon, shortcut, danger, checked, children, ...rest }: ItemProps): ReactNode {
  return (
    <Radix.Item
      className={clsx("option", danger ? "text-danger" : "[&>svg]:text-muted")}
      {...(checked !== undefined && { role: "menuitemradio", "aria-checked": checked })}
      {...rest}
    >
      {icon}
      <span className="flex-1 truncate">{children}</span>
      {shortcut && <Kbd>{shortcut}</Kbd>}
      {checked && <Check />}
    </Radix.Item>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <Radix.Label className="truncate px-2 py-1 text-xs text-faint">{children}</Radix.Label>;
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 h-px bg-line" />;
}
