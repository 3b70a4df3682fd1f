import type { ReactNode } from "react";
import { AppIcon } from "./app-icon";

export function AppIcons({ apps, most = 3 }: { apps: string[]; most?: number }): ReactNode {
  const shown = apps.length > most ? apps.slice(0, most - 1) : apps;
  return (
    <span aria-hidden className="flex shrink-0 items-center gap-1">
      {shown.map((app) => (
        <AppIcon key={app} app={app} size="sm" />
      ))}
      {apps.length > shown.length && (
        <span className="h-5 min-w-5 rounded-[5px] bg-hover text-center text-[10px] leading-5 font-medium text-muted">
          +{apps.length - shown.length}
        </span>
      )}
    </span>
  );
}
