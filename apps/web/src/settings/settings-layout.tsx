"use client";

import clsx from "clsx";
import type { Scope } from "@heddle/platform";
import {
  Bell,
  Bot,
  Building,
  Cpu,
  KeyRound,
  Lock,
  type LucideIcon,
  Plug,
  ScrollText,
  UserRound,
  Users,
} from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useSession } from "@/api";
import { PageBar } from "@/shell/page";
import { EmptyState } from "@/ui/states";

const PAGES: { href: string; label: string; Icon: LucideIcon; scope?: Scope }[] = [
  { href: "/settings/connections", label: "Connections", Icon: Plug },
  { href: "/settings/models", label: "Models", Icon: Cpu },
  { href: "/settings/assistants", label: "Assistants and Slack", Icon: Bot },
  { href: "/settings/alerts", label: "Alerts", Icon: Bell },
  { href: "/settings/members", label: "Members", Icon: Users },
  { href: "/settings/keys", label: "API keys", Icon: KeyRound },
  { href: "/settings/audit", label: "Audit log", Icon: ScrollText, scope: "audit:read" },
  { href: "/settings/workspace", label: "Workspace", Icon: Building },
  { href: "/settings/account", label: "Your account", Icon: UserRound },
];

export function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  const path = usePathname();
  const { scopes } = useSession();
  const pages = PAGES.filter(({ scope }) => !scope || scopes.includes(scope));
  const refused = PAGES.some((page) => page.href === path && !pages.includes(page));
  return (
    <div className="flex h-full flex-col">
      <PageBar>
        <h1 className="font-semibold">Settings</h1>
      </PageBar>
      <div className="flex min-h-0 flex-1 max-md:flex-col">
        <nav
          aria-label="Settings"
          className="flex shrink-0 gap-0.5 overflow-auto p-2 max-md:border-b md:w-48 md:flex-col md:border-r"
        >
          {pages.map(({ href, label, Icon }) => (
            <Link
              key={href}
              href={href}
              prefetch={false}
              aria-current={href === path ? "page" : undefined}
              className={clsx(
                "flex h-8 shrink-0 items-center gap-2.5 rounded-md px-2 whitespace-nowrap hover:bg-hover",
                href === path ? "bg-hover font-medium" : "text-muted",
              )}
            >
              <Icon />
              {label}
            </Link>
          ))}
        </nav>
        <div key={path} tabIndex={0} className="relative min-w-0 flex-1 overflow-y-auto -outline-offset-2">
          <div className="mx-auto max-w-3xl space-y-10 px-4 py-6 sm:px-8">
            {refused ? (
              <EmptyState icon={<Lock />} title="Only admins can see this">
                Ask an admin of this workspace if you need it.
              </EmptyState>
            ) : (
              children
            )}
          </div>
        </div>
      </div>
    </div>
  );
}
