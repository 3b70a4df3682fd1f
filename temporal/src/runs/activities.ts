import { advanceRun, advanceRunBriefly, type NextMove, type Platform } from "@heddle/platform";
import { heartbeat } from "@temporalio/activity";

const HEARTBEAT_MS = 2000;
/** A local activity holds its workflow's task, which times out after 5 s. */
const BEGIN_MS = 3000;
/** Each holds a slot for workflow tasks too, and the other workflows need theirs. */
export const MOST_BEGINNING = 100;

export type RunActivities = Record<"begin" | "advance", (runId: string) => Promise<NextMove>>;

export function createRunActivities(platform: Platform): RunActivities {
  let beginning = 0;
  return {
    async begin(runId) {
      if (beginning >= MOST_BEGINNING) return { finished: false, sleepMs: 0 };
      beginning++;
      try {
        return await advanceRunBriefly(platform, runId, BEGIN_MS);
      } finally {
        beginning--;
      }
    },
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
