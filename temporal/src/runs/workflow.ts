import {
  condition,
  continueAsNew,
  defineSignal,
  proxyActivities,
  setHandler,
  workflowInfo,
} from "@temporalio/workflow";
import type { RunActivities } from "./activities.ts";

/** Keeps a history short enough to replay at once, however often its run waits. */
const MOST_HISTORY_EVENTS = 1000;

/** A run can be deleted with its workspace, and this is how its Temporal workflow finds out. */
const LONGEST_SLEEP_MS = 30 * 86_400_000;

const { advance } = proxyActivities<RunActivities>({
  startToCloseTimeout: "30 days",
  heartbeatTimeout: "8s",
  retry: { initialInterval: "1s", maximumInterval: "3s" },
});

const nudge = defineSignal("nudge");

/** Advances a run, then sleeps until the time or the nudge that it asked for. Its data never comes here. */
export async function run(runId: string): Promise<void> {
  let nudged = false;
  setHandler(nudge, () => void (nudged = true));
  for (;;) {
    nudged = false;
    const next = await advance(runId);
    if (next.finished && !nudged) return;
    const sleepMs = Math.min(next.sleepMs ?? Infinity, LONGEST_SLEEP_MS);
    if (sleepMs > 0) await condition(() => nudged, sleepMs);
    const { continueAsNewSuggested, historyLength } = workflowInfo();
    if (continueAsNewSuggested || historyLength > MOST_HISTORY_EVENTS) await continueAsNew<typeof run>(runId);
  }
}
