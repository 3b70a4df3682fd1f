import type { Platform } from "@heddle/platform";
import { deliverToSlack } from "@heddle/platform/conversations/slack/deliver";
import type { ConversationRef } from "@heddle/platform/conversations/store";
import {
  abandonWork,
  advanceConversation,
  failAgentJob,
  type Progress,
  runAgentJob,
} from "@heddle/platform/conversations/work";
import { ApplicationFailure, Context } from "@temporalio/activity";

type Job = Progress["jobs"][number];

export type ConversationActivities = {
  advanceConversation(ref: ConversationRef): Promise<Progress>;
  runBuilderAgent(ref: ConversationRef, job: Job): Promise<void>;
  failBuilderAgent(ref: ConversationRef, job: Job, message: string): Promise<void>;
  abandonConversationWork(ref: ConversationRef, reason: string): Promise<void>;
  deliverToSlack(ref: ConversationRef): Promise<void>;
};

const HEARTBEAT_MS = 2000;
const MAX_RETRY_DELAY_MS = 60_000;
const EXPLAINED = new Set(["ModelError", "AgentStuck", "OperationError"]);

/** Heartbeats are how a cancellation arrives, and how Temporal learns that a worker has died. */
async function beating<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const context = Context.current();
  const timer = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
  try {
    return await work(context.cancellationSignal);
  } finally {
    clearInterval(timer);
  }
}

/** A failure whose message is meant for the person. It is retried only if it says that it may pass. */
function explained(error: unknown): unknown {
  if (!(error instanceof Error) || !EXPLAINED.has(error.name)) return error;
  const { retryable = false, retryAfterMs } = error as { retryable?: boolean; retryAfterMs?: number };
  const nextRetryDelay = retryAfterMs && Math.ceil(Math.min(retryAfterMs, MAX_RETRY_DELAY_MS));
  return ApplicationFailure.create({
    type: "Explained",
    message: error.message,
    nonRetryable: !retryable,
    nextRetryDelay,
  });
}

/** What Slack has refused, it would refuse again. */
function unlessRefused(error: unknown): never {
  const isRefusal = error instanceof Error && "outcome" in error && error.outcome === "refused";
  throw isRefusal ? ApplicationFailure.nonRetryable(error.message) : error;
}

export function createConversationActivities(platform: Platform): ConversationActivities {
  return {
    advanceConversation: (ref) => beating((signal) => advanceConversation(platform, ref, signal)),
    runBuilderAgent: (ref, job) =>
      beating((signal) =>
        runAgentJob(platform, ref, job, signal).catch((error: unknown) => Promise.reject(explained(error))),
      ),
    failBuilderAgent: (ref, job, message) => failAgentJob(platform, ref, job, message),
    abandonConversationWork: (ref, reason) => abandonWork(platform, ref, reason),
    deliverToSlack: (ref) => beating((signal) => deliverToSlack(platform, ref, signal).catch(unlessRefused)),
  };
}
