import Link from "next/link";
import type { ReactNode } from "react";
import { type OperationOutput, useOperation } from "@/api";
import { RUN_STATUSES, type RunStatus, TONE_COLOURS } from "@/runs/status";
import { Badge, type Tone } from "@/ui/badge";
import { TimeAgo } from "@/ui/time";

export type ListedWorkflow = OperationOutput<"workflows.list">["workflows"][number];

const LOOKS: Record<ListedWorkflow["health"] | "drifted" | "paused" | "archived", [label: string, tone: Tone]> = {
  draft: ["Draft", "neutral"],
  idle: ["Published", "accent"],
  healthy: ["Healthy", "success"],
  failing: ["Failing", "danger"],
  attention: ["Needs attention", "warning"],
  drifted: ["Needs a fix", "warning"],
  paused: ["Paused", "neutral"],
  archived: ["Archived", "neutral"],
};

export function HealthBadge({ workflow: { id, status, health } }: { workflow: ListedWorkflow }): ReactNode {
  const flags = useOperation("catalog.drift", {}, { live: ["workflows"] }).data?.flags;
  const hasDrifted = flags?.some(({ workflowId }) => workflowId === id);
  const [label, tone] = LOOKS[status !== "active" ? status : hasDrifted ? "drifted" : health];
  return <Badge tone={tone}>{label}</Badge>;
}

/** A bar for each recent run, oldest first, then when the last one was. */
export function LastRun({ workflow: { lastRun, recentRuns } }: { workflow: ListedWorkflow }): ReactNode {
  if (!lastRun) return null;
  const looks = recentRuns.map((status) => RUN_STATUSES[status as RunStatus]);
  return (
    <Link
      href={`/run?id=${lastRun.id}`}
      prefetch={false}
      className="relative flex w-fit items-center gap-2 hover:text-fg"
    >
      <span aria-hidden className="flex flex-row-reverse gap-0.5">
        {Array.from({ length: 10 }, (_, index) => (
          <span
            key={index}
            className={`h-3.5 w-[3px] rounded-full bg-current ${looks[index] ? TONE_COLOURS[looks[index].tone] : "text-line"}`}
          />
        ))}
      </span>
      <span className="sr-only">{looks[0]?.label}</span>
      <TimeAgo time={lastRun.at} />
    </Link>
  );
}
