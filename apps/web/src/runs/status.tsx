import clsx from "clsx";
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleX,
  Hourglass,
  LoaderCircle,
  type LucideIcon,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import type { OperationOutput } from "@/api";
import { Badge, type Tone } from "@/ui/badge";

export type RunStatus = OperationOutput<"runs.get">["status"];

export const RUN_STATUSES: Record<RunStatus, { label: string; tone: Tone; Icon: LucideIcon }> = {
  succeeded: { label: "Succeeded", tone: "success", Icon: CircleCheck },
  failed: { label: "Failed", tone: "danger", Icon: CircleX },
  needs_attention: { label: "Needs attention", tone: "warning", Icon: TriangleAlert },
  waiting: { label: "Waiting", tone: "accent", Icon: Hourglass },
  running: { label: "Running", tone: "accent", Icon: LoaderCircle },
  queued: { label: "Queued", tone: "neutral", Icon: CircleDashed },
  cancelled: { label: "Cancelled", tone: "neutral", Icon: Ban },
};

export const TONE_COLOURS: Record<Tone, string> = {
  success: "text-success",
  danger: "text-danger",
  warning: "text-warning",
  accent: "text-accent-text",
  neutral: "text-faint",
};

export function StatusBadge({ status }: { status: RunStatus }): ReactNode {
  const { label, tone, Icon } = RUN_STATUSES[status];
  return (
    <Badge tone={tone}>
      <Icon className={clsx(status === "running" && "animate-spin")} />
      {label}
    </Badge>
  );
}

export function StatusIcon({ status }: { status: RunStatus }): ReactNode {
  const { label, tone, Icon } = RUN_STATUSES[status];
  return (
    <Icon role="img" aria-label={label} className={clsx(TONE_COLOURS[tone], status === "running" && "animate-spin")} />
  );
}

export const SOURCE_LABELS: Record<OperationOutput<"runs.get">["source"], string> = {
  manual: "By hand",
  webhook: "Webhook",
  schedule: "Schedule",
  poll: "Event",
  push: "Event",
  workflow: "Workflow",
};

export function canResume(status: RunStatus): boolean {
  return status === "failed" || status === "cancelled";
}
