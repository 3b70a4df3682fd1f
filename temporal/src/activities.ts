import type { Platform } from "@heddle/platform";
import { createRunActivities } from "./runs/activities.ts";

export function createActivities(platform: Platform): object {
  return {
    ...createRunActivities(platform),
    // One line for each area.
  };
}
