import { resolveDoubt } from "./doubt.ts";
import { invoke, timeoutOf } from "./invoke.ts";
import { retryDelay } from "./retry.ts";
import type { StepProgress, StepRecord, StepState, Task } from "./step-record.ts";
import type { StepFailure } from "./steps.ts";

const MOST_ATTEMPTS_SHOWN = 50;
const LONGEST_JOB_MS = 86_400_000;

/** Calls a service, as often as is safe. A write is sent again only once it is known not to have applied. */
export async function send(record: StepRecord, task: Task): Promise<StepProgress> {
  const { state, attempt } = record;
  let endedHere = false;
  for (;;) {
    if (record.place.halted) return record.abort();
    if (state.sendDeadline !== undefined) {
      const progress = await resolveDoubt(record, task, endedHere);
      if (progress) return progress;
    } else if (state.until !== undefined && state.until > attempt.clock.now()) {
      return record.waitUntil(state.until);
    } else {
      const progress = await tryOnce(record, task);
      // The sooner a write's outcome is durable, the less a crash can leave in doubt.
      if (task.call.effect === "write") void attempt.recorder.flush();
      if (progress) return progress;
      endedHere = true;
    }
  }
}

async function tryOnce(record: StepRecord, task: Task): Promise<StepProgress | undefined> {
  const { state, attempt } = record;
  const { clock } = attempt;
  // Asking after a job that was accepted only reads.
  const effect = state.pending && !state.pending.unsent ? "read" : task.call.effect;
  const deadline = clock.now() + timeoutOf(task);
  const last = state.attempts.at(-1);
  const current: StepState["attempts"][number] =
    last && (state.pending || state.hasCalls) && !last.error ? last : { startedAt: clock.now() };
  if (current !== last && state.attempts.push(current) > MOST_ATTEMPTS_SHOWN) state.attempts.splice(1, 1);
  state.until = undefined;
  state.error = undefined;
  if (effect === "write") state.sendDeadline = deadline;
  if (record.status !== undefined) record.keepInput(task);
  record.save("running");
  if (effect !== "read") {
    await commitStart(record);
    const late = clock.now() >= deadline;
    if (late || record.place.abandoned) {
      state.sendDeadline = undefined;
      const failure = {
        outcome: "not-applied",
        message: "The step's time-out passed before it could be sent.",
      } as const;
      return record.place.abandoned ? record.abort() : afterFailure(record, task, failure);
    }
  }
  const result = await invoke(record, task, deadline, (context) => attempt.options.steps.run(task.call, context));
  if ("interruption" in result) return putOff(record, result.interruption);
  current.endedAt = clock.now();
  if ("failure" in result) return afterFailure(record, task, result.failure);
  if ("output" in result.reply) return record.succeed(task, result.reply.output);
  const since = state.pending && !state.pending.unsent ? state.pending.since : clock.now();
  state.sendDeadline = undefined;
  state.failures = undefined;
  state.pending = { progress: result.reply.progress, since, unsent: result.reply.unsent };
  if (clock.now() - since > LONGEST_JOB_MS) return record.fail("The job had not finished after a day.");
  return record.waitUntil(clock.now() + result.reply.afterMs);
}

/** The "started" record. It is durable, under the fence, before anything is sent. */
async function commitStart({ attempt }: StepRecord): Promise<void> {
  const sending = (): void => {};
  attempt.inFlight.add(sending);
  try {
    await attempt.recorder.flush();
  } finally {
    attempt.inFlight.delete(sending);
  }
}

function putOff(record: StepRecord, interruption: StepProgress): StepProgress {
  // Its writes are its own calls, each of which has an entry that says how it went.
  record.state.sendDeadline = undefined;
  if (interruption.kind === "failed") return record.fail(interruption.failure.message);
  if (interruption.kind !== "blocked") return record.abort();
  record.save("waiting");
  return interruption;
}

function afterFailure(
  record: StepRecord,
  task: Task,
  { outcome, message, retryAfterMs }: Pick<StepFailure, "outcome" | "message"> & { retryAfterMs?: number },
): StepProgress | undefined {
  const { state } = record;
  state.error = state.attempts.at(-1)!.error = message.slice(0, 1000);
  state.failures = (state.failures ?? 0) + 1;
  if (outcome === "unknown" && state.sendDeadline !== undefined) {
    record.save("running");
    return undefined;
  }
  state.sendDeadline = undefined;
  if (record.attempt.cancelled) return record.abort();
  if (outcome === "refused" || state.pending?.unsent) state.pending = undefined;
  const delay = outcome === "refused" ? undefined : retryDelay(task.options?.retry, state.failures, retryAfterMs);
  return delay === undefined ? record.fail(message) : record.waitUntil(record.attempt.clock.now() + delay);
}
