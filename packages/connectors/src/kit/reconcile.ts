import type { StepContext } from "./contracts.ts";

/** How far a service's clock may be from ours. */
export const CLOCK_SKEW_MS = 30_000;

/** Whether something with this creation time could have been made by this step. */
export function madeDuring(context: StepContext, createdAt: string | null | undefined): boolean {
  return Date.parse(createdAt ?? "") >= context.startedAt - CLOCK_SKEW_MS;
}
