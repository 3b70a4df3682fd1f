import type { TriggerRef } from "@heddle/platform";
import { condition, continueAsNew, defineSignal, proxyActivities, setHandler } from "@temporalio/workflow";
import type { TriggerActivities } from "./activities.ts";

const TICKS_PER_HISTORY = 100;

const { tickTrigger } = proxyActivities<TriggerActivities>({
  startToCloseTimeout: "10m",
  heartbeatTimeout: "10s",
  retry: { maximumInterval: "10s" },
});

/**
 * Wakes a schedule or a poll on time. Postgres says when that is: Temporal's own schedules skip and repeat times
 * at clock changes, and read cron's day fields differently.
 */
export async function triggerTimer(trigger: TriggerRef): Promise<void> {
  let changed = false;
  setHandler(defineSignal("triggerChanged"), () => void (changed = true));
  for (let ticks = 0; ticks < TICKS_PER_HISTORY; ticks++) {
    changed = false;
    const waitMs = await tickTrigger(trigger);
    if (waitMs === null && !changed) return;
    if (waitMs) await condition(() => changed, waitMs);
  }
  await continueAsNew<typeof triggerTimer>(trigger);
}
