export const RUN_STATUSES = [
  "queued",
  "running",
  "waiting",
  "needs_attention",
  "succeeded",
  "failed",
  "cancelled",
] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

/** What started a run. `workflow` is a call from another workflow. */
export const RUN_SOURCES = ["manual", "webhook", "schedule", "poll", "push", "workflow"] as const;
export type RunSource = (typeof RUN_SOURCES)[number];

/** How long an attempt keeps a run without being heard from. */
export const LEASE = "interval '6 seconds'";

export function isFinished(status: string): boolean {
  return status === "succeeded" || status === "failed" || status === "cancelled";
}
