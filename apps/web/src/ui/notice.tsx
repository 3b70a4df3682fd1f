import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type Tone, TONES } from "./badge";

const ICONS = { neutral: Info, accent: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

type Props = { tone?: Tone; title?: ReactNode; action?: ReactNode; className?: string; children?: ReactNode };

export function Notice({ tone = "neutral", title, action, className, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={clsx("flex flex-wrap items-center gap-x-3 gap-y-2 rounded-lg px-3 py-2.5", TONES[tone], className)}
    >
      <div className="flex min-w-0 flex-1 basis-52 gap-2.5">
        <Icon className="mt-0.5" />
        <div className="min-w-0 flex-1 wrap-anywhere">
          {title && <p className="font-medium">{title}</p>}
          {children && <div className="text-fg">{children}</div>}
        </div>
      </div>
      {action && <div className="flex flex-wrap gap-2">{action}</div>}
    </div>
  );
}

/** Shows nothing until there is an error. */
export function ErrorNotice({ error, className }: { error: Error | null | undefined; className?: string }): ReactNode {
  if (!error) return null;
  return (
    <Notice tone="danger" className={className}>
      {error.message}
    </Notice>
  );
}
