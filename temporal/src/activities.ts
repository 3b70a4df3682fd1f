import type { Platform } from "@heddle/platform";
import { createConversationActivities } from "./conversations/activities.ts";
import { createRunActivities } from "./runs/activities.ts";
import { createTriggerActivities } from "./triggers/activities.ts";

export function createActivities(platform: Platform): object {
  return {
    ...createRunActivities(platform),
    ...createConversationActivities(platform),
    ...createTriggerActivities(platform),
    // One line for each area.
  };
}
