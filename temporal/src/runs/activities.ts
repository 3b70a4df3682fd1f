import { advanceRun, type NextMove, type Platform } from "@heddle/platform";
import { heartbeat } from "@temporalio/activity";

const HEARTBEAT_MS = 2000;

export type RunActivities = { advance(runId: string): Promise<NextMove> };

export function createRunActivities(platform: Platform): RunActivities {
  return {
    async advance(runId) {
      const beating = setInterval(heartbeat, HEARTBEAT_MS);
      try {
        return await advanceRun(platform, runId);
      } finally {
        clearInterval(beating);
      }
    },
  };
}
