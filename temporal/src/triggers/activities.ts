import { type Platform, tickTrigger, type TriggerRef } from "@heddle/platform";
import { heartbeat } from "@temporalio/activity";

export type TriggerActivities = { tickTrigger(trigger: TriggerRef): Promise<number | null> };

const HEARTBEAT_MS = 3000;

export function createTriggerActivities(platform: Platform): TriggerActivities {
  return {
    tickTrigger(trigger) {
      const beating = setInterval(heartbeat, HEARTBEAT_MS);
      return tickTrigger(platform, trigger).finally(() => clearInterval(beating));
    },
  };
}
