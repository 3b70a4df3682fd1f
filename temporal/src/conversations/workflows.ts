import {
  ApplicationFailure,
  CancellationScope,
  condition,
  continueAsNew,
  defineSignal,
  executeChild,
  ParentClosePolicy,
  proxyActivities,
  setHandler,
  workflowInfo,
} from "@temporalio/workflow";
import type { ConversationActivities } from "./activities.ts";

type Ref = Parameters<ConversationActivities["advanceConversation"]>[0];
type Job = Parameters<ConversationActivities["runBuilderAgent"]>[1];

/** Everything is in Postgres, so a quiet conversation's workflow can end. The next message starts another. */
const IDLE = "1 day";
const OUR_FAULT = "Something went wrong on our side.";

const nudge = defineSignal("nudge");

const { advanceConversation, deliverToSlack } = proxyActivities<ConversationActivities>({
  startToCloseTimeout: "2 minutes",
  heartbeatTimeout: "8 seconds",
  retry: { initialInterval: "250 milliseconds", maximumInterval: "15 seconds", maximumAttempts: 8 },
});

const { failBuilderAgent, abandonConversationWork } = proxyActivities<ConversationActivities>({
  startToCloseTimeout: "10 seconds",
  retry: { maximumInterval: "30 seconds" },
});

/** The planner writes the most, and losing its work costs the most. */
const POLICIES = {
  converse: { timeout: "20 minutes", maximumAttempts: 4 },
  plan: { timeout: "30 minutes", maximumAttempts: 5 },
  examples: { timeout: "20 minutes", maximumAttempts: 4 },
  audit: { timeout: "20 minutes", maximumAttempts: 4 },
} as const;

function reasonFor(error: unknown): string {
  if (error instanceof ApplicationFailure && error.type === "Explained") return error.message;
  return error instanceof Error && error.cause ? reasonFor(error.cause) : OUR_FAULT;
}

/** One agent's one job, with that agent's own retries. */
export async function builderAgent(ref: Ref, job: Job): Promise<void> {
  const { timeout, maximumAttempts } = POLICIES[job.agent];
  const { runBuilderAgent } = proxyActivities<ConversationActivities>({
    startToCloseTimeout: timeout,
    heartbeatTimeout: "8 seconds",
    retry: { initialInterval: "500 milliseconds", backoffCoefficient: 3, maximumAttempts },
  });
  await runBuilderAgent(ref, job);
}

/** Advances the conversation whenever a message, a decision or an agent's result has been stored. */
export async function conversation(ref: Ref): Promise<void> {
  const running = new Map<string, CancellationScope>();
  let isDue = true;
  let started = 0;
  setHandler(nudge, () => void (isDue = true));

  async function supervise(job: Job): Promise<void> {
    const scope = new CancellationScope();
    running.set(job.key, scope);
    try {
      await scope.run(() =>
        executeChild(builderAgent, {
          workflowId: `${workflowInfo().workflowId}-${job.key}-${workflowInfo().runId.slice(-8)}-${++started}`,
          args: [ref, job],
          parentClosePolicy: ParentClosePolicy.REQUEST_CANCEL,
        }),
      );
    } catch (error) {
      if (!scope.consideredCancelled) await failBuilderAgent(ref, job, reasonFor(error));
    }
    running.delete(job.key);
    isDue = true;
  }

  while ((await condition(() => isDue, IDLE)) || running.size > 0) {
    isDue = false;
    const busy = new Set(running.keys());
    try {
      const { jobs, inSlack } = await advanceConversation(ref);
      for (const [key, scope] of running) if (!jobs.some((job) => job.key === key)) scope.cancel();
      // A job that ended meanwhile may have failed, so the next round decides about it.
      for (const job of jobs) if (!busy.has(job.key)) void supervise(job);
      // What cannot be posted now goes out with the next message.
      if (inSlack) await deliverToSlack(ref).catch(() => undefined);
    } catch {
      await abandonConversationWork(ref, OUR_FAULT);
    }
    if (workflowInfo().continueAsNewSuggested && running.size === 0) await continueAsNew<typeof conversation>(ref);
  }
}
