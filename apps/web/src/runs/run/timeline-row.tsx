import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { type RunStatus, StatusIcon } from "../status";
import type { Entry } from "./run-context";

const LOOKS_LIKE: Record<Entry["status"], RunStatus> = {
  running: "running",
  waiting: "waiting",
  attention: "needs_attention",
  unknown: "needs_attention",
  succeeded: "succeeded",
  failed: "failed",
  skipped: "cancelled",
  cancelled: "cancelled",
};

export function EntryMark({ status }: { status: Entry["status"] }): ReactNode {
  return <StatusIcon status={LOOKS_LIKE[status]} />;
}

type Props = {
  icon: ReactNode;
  text: string;
  note: string;
  mark?: ReactNode;
  open: boolean;
  /** It is the chosen one, not a loop around that. */
  focused: boolean;
  onToggle(): void;
  children: ReactNode;
};

export function TimelineRow({ icon, text, note, mark, open, focused, onToggle, children }: Props): ReactNode {
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (focused) row.current?.scrollIntoView({ block: "nearest" });
  }, [focused]);
  return (
    <div ref={row}>
      <button
        type="button"
        aria-expanded={open}
        onClick={onToggle}
        className={clsx(
          "flex w-full items-center gap-2.5 rounded-lg px-2 py-1.5 text-left -outline-offset-2 hover:bg-hover",
          focused && "bg-hover",
        )}
      >
        {icon}
        <span className="min-w-0 flex-1">
          <span className={clsx("font-medium wrap-anywhere", open ? "line-clamp-4" : "line-clamp-1")}>{text}</span>
          <span className="block truncate text-xs text-muted">{note}</span>
        </span>
        {mark}
        <ChevronRight className={clsx("size-3.5 text-faint", open && "rotate-90")} />
      </button>
      {open && <div className="space-y-2 pt-2 pr-1 pb-3 pl-8">{children}</div>}
    </div>
  );
}
