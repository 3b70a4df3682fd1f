import type { ReactNode } from "react";
import { formatDateTime, formatRelative } from "@/lib/format";
import { useNow } from "@/lib/use-now";

/** "5 minutes ago", kept fresh, with the exact time on hover. */
export function TimeAgo({ time, className }: { time: string; className?: string }): ReactNode {
  useNow(20_000);
  return (
    <time dateTime={time} title={formatDateTime(time)} className={className}>
      {formatRelative(time)}
    </time>
  );
}
