import { audit } from "../agents/audit.ts";
import { converse } from "../agents/converse.ts";
import { stepsSignature, writeExamples } from "../agents/examples.ts";
import { plan } from "../agents/plan.ts";
import { hasExamples } from "../build/prove.ts";
import type { Environment } from "./environment.ts";
import type { ConversationState } from "./state.ts";

/** One piece of a model's work. Its key changes when its input does, so that a stale result is never used. */
export type Job = { agent: "converse" | "plan" | "examples" | "audit"; key: string };

/** The agents whose results the conversation is waiting for, the failed ones included. */
function wantedJobs({ turn, build }: ConversationState): Job[] {
  const jobs: Job[] = turn === null ? [] : [{ agent: "converse", key: `converse-${turn}` }];
  if (!build) return jobs;
  const attempt = `${build.id}-${build.attempt}`;
  if (build.phase === "plan") jobs.push({ agent: "plan", key: `plan-${attempt}` });
  if (build.phase !== "prove" || !build.candidate) return jobs;
  if (!hasExamples(build, build.candidate))
    jobs.push({ agent: "examples", key: `examples-${attempt}${build.examplesRedone ? "-again" : ""}` });
  // The auditor reads the whole exchange, so it waits for any answer that is still to come.
  if (build.audit === null && turn === null) jobs.push({ agent: "audit", key: `audit-${attempt}` });
  return jobs;
}

export const dueJobs = (state: ConversationState): Job[] =>
  wantedJobs(state).filter(({ key }) => !(key in state.stalled));

const isWanted = (state: ConversationState, job: Job): boolean => wantedJobs(state).some(({ key }) => key === job.key);

/** Runs an agent, and gives the change that stores its result. */
async function work(
  environment: Environment,
  job: Job,
  snapshot: ConversationState,
): Promise<(state: ConversationState) => void> {
  if (job.agent === "converse") return converse(environment, snapshot);
  const build = snapshot.build!;
  if (job.agent === "plan") {
    const store = await plan(environment, snapshot, build);
    return (state) => store(state, state.build!);
  }
  const candidate = build.candidate!;
  if (job.agent === "audit") {
    const misses = await audit(environment, snapshot, build, candidate);
    return (state) => void (state.build!.audit = misses);
  }
  const list = await writeExamples(environment, build, candidate.workflow);
  return (state) => void (state.build!.examples = { steps: stepsSignature(candidate.workflow), list });
}

/** Safe to repeat: a job whose result is already stored, or no longer wanted, does nothing. */
export async function runJob(environment: Environment, job: Job): Promise<void> {
  const snapshot = await environment.store.read();
  if (!isWanted(snapshot, job)) return;
  const storeResult = await work(environment, job, snapshot);
  await environment.store.update((state) => {
    // A reply to a message is stale too when another message is already waiting.
    if (isWanted(state, job) && (job.agent !== "converse" || state.inbox.length === 0)) storeResult(state);
  });
}

/** After its retries. Everything else is kept, and only this job runs again when the person says so. */
export function failJob(state: ConversationState, job: Job, message: string): void {
  if (isWanted(state, job)) state.stalled[job.key] = message;
}
