import { type ReactNode, useSyncExternalStore } from "react";
import { formatDateTime, formatRelative } from "@/lib/format";

const TICK_MS = 20_000;

function subscribe(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

function currentTick(): number {
  return Math.floor(Date.now() / TICK_MS);
}

/** "5 minutes ago", kept fresh, with the exact time on hover. */
export function TimeAgo({ time, className }: { time: string; className?: string }): ReactNode {
  useSyncExternalStore(subscribe, currentTick, currentTick);
  return (
    <time dateTime={time} title={formatDateTime(time)} className={className}>
      {formatRelative(time)}
    </time>
  );
}
