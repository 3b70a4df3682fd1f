import clsx from "clsx";
import { Activity, Building2, House, Inbox, LayoutTemplate, LifeBuoy, Settings } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useInboxCount } from "@/inbox/use-inbox-count";
import { Tooltip } from "@/ui/tooltip";
import { AccountMenu } from "./account-menu";

const PLACES = [
  { href: "/", label: "Home", Icon: House, also: "/workflow" },
  { href: "/runs", label: "Runs", Icon: Activity, also: "/run" },
  { href: "/inbox", label: "Inbox", Icon: Inbox },
  { href: "/templates", label: "Templates", Icon: LayoutTemplate },
  { href: "/desk", label: "Service desk", Icon: LifeBuoy },
  { href: "/demo", label: "Demo company", Icon: Building2 },
  { href: "/settings/connections", label: "Settings", Icon: Settings, also: "/settings" },
];

/** A column with names on a wide screen, icons on a narrow one, and a bar at the foot of a phone. */
export function Sidebar({ narrow }: { narrow: boolean }): ReactNode {
  const path = usePathname();
  const nameClass = narrow ? "sr-only" : "max-lg:sr-only";
  const waiting = useInboxCount();
  return (
    <nav
      aria-label="Main"
      className={clsx(
        "flex shrink-0 gap-0.5 p-2 max-sm:items-center max-sm:justify-between max-sm:border-t sm:w-13 sm:flex-col",
        !narrow && "lg:w-54",
      )}
    >
      <AccountMenu nameClass={nameClass} />
      {PLACES.map(({ href, label, Icon, also }) => {
        const here = path === href || `/${path.split("/")[1]}` === also;
        return (
          <Tooltip key={href} content={narrow && label} side="right">
            <Link
              href={href}
              prefetch={false}
              aria-current={here ? "page" : undefined}
              className={clsx(
                "relative flex h-8 items-center gap-2.5 rounded-md px-2.5 font-medium hover:bg-hover max-sm:h-10",
                here ? "bg-line/70 text-fg" : "text-muted",
                also === "/settings" && "sm:mt-auto",
              )}
            >
              <Icon />
              <span className={clsx("flex-1 truncate", nameClass)}>{label}</span>
              {href === "/inbox" && waiting > 0 && (
                <span
                  className={clsx(
                    "absolute top-0 right-0 min-w-4 rounded-full bg-accent px-1 text-center text-[10px] leading-4 text-white",
                    !narrow && "lg:static",
                  )}
                >
                  {waiting > 99 ? "99+" : waiting}
                </span>
              )}
            </Link>
          </Tooltip>
        );
      })}
    </nav>
  );
}
