import {
  condition,
  continueAsNew,
  defineSignal,
  proxyActivities,
  proxyLocalActivities,
  setHandler,
  workflowInfo,
} from "@temporalio/workflow";
import type { RunActivities } from "./activities.ts";

/** Keeps a history short enough to replay at once, however often its run waits. */
const MOST_HISTORY_EVENTS = 1000;

/** A run can be deleted with its workspace, and this is how its Temporal workflow finds out. */
const LONGEST_SLEEP_MS = 30 * 86_400_000;

const retry = { initialInterval: "1s", maximumInterval: "3s" } as const;
const { advance } = proxyActivities<RunActivities>({ startToCloseTimeout: "30 days", heartbeatTimeout: "8s", retry });

/** Most runs end in their first seconds. As a local activity, such a run costs Temporal one task instead of three. */
const { begin } = proxyLocalActivities<RunActivities>({ startToCloseTimeout: "8s", retry });

const nudge = defineSignal("nudge");

/** Advances a run, then sleeps until the time or the nudge that it asked for. Its data never comes here. */
export async function run(runId: string): Promise<void> {
  let nudged = false;
  setHandler(nudge, () => void (nudged = true));
  for (let move = begin; ; move = advance) {
    nudged = false;
    const next = await move(runId);
    if (next.finished && !nudged) return;
    const sleepMs = Math.min(next.sleepMs ?? Infinity, LONGEST_SLEEP_MS);
    if (sleepMs > 0) await condition(() => nudged, sleepMs);
    const { continueAsNewSuggested, historyLength } = workflowInfo();
    if (continueAsNewSuggested || historyLength > MOST_HISTORY_EVENTS) await continueAsNew<typeof run>(runId);
  }
}
