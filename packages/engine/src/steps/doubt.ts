import type { JsonObject } from "@heddle/language";
import { type Settlement, settlementsScope } from "../journal/journal.ts";
import { invoke, timeoutOf } from "./invoke.ts";
import { retryDelay } from "./retry.ts";
import type { StepProgress, StepRecord, Task } from "./step-record.ts";

/** Allows for clocks that differ between workers, and for a request that left at the last moment. */
const DEADLINE_MARGIN_MS = 2000;
const MOST_FAILED_CHECKS = 4;
const CHECK_AGAIN_MS = 15_000;

/**
 * Finds out whether a write that was sent went through: from the service if it can say, or else from a person.
 * Gives `undefined` once the write may be sent again. `endedHere` says that this process saw the call end.
 */
export async function resolveDoubt(
  record: StepRecord,
  task: Task,
  endedHere: boolean,
): Promise<StepProgress | undefined> {
  const { state, attempt } = record;
  const { steps, resumes } = attempt.options;
  if (record.status === "attention") return applySettlement(record, task);
  const canReconcile = steps.canReconcile(task.call);
  if (endedHere && !canReconcile) return askForAttention(record, task);
  // Until the deadline, the attempt that began it may still send it.
  const due = Math.max(state.sendDeadline! + DEADLINE_MARGIN_MS, state.until ?? 0);
  const now = attempt.clock.now();
  if (now < due) return record.waitUntil(due);
  if (!canReconcile) return askForAttention(record, task);

  // A mended version's input may not be the one that was sent.
  const call = resumes === 0 ? task.call : { ...task.call, input: state.input as JsonObject };
  const result = await invoke(record, task, now + timeoutOf(task), (context) => steps.reconcile(call, context));
  if ("interruption" in result) return record.abort();
  if ("failure" in result) {
    state.failedChecks = (state.failedChecks ?? 0) + 1;
    if (state.failedChecks >= MOST_FAILED_CHECKS) return askForAttention(record, task);
    return record.waitUntil(attempt.clock.now() + CHECK_AGAIN_MS * state.failedChecks);
  }
  if (result.reply.state === "done") return record.succeed(task, result.reply.output);
  if (result.reply.state === "unknown") return askForAttention(record, task);
  clearDoubt(record);
  const usedUp = state.error !== undefined && retryDelay(task.options?.retry, state.failures ?? 1) === undefined;
  return usedUp ? record.fail(state.error!) : undefined;
}

function clearDoubt(record: StepRecord): void {
  const { resumes } = record.attempt.options;
  Object.assign(record.state, { resumes, sendDeadline: undefined, until: undefined, failedChecks: undefined });
}

function askForAttention(record: StepRecord, task: Task): Promise<StepProgress | undefined> {
  const cause = record.state.attempts.at(-1)?.error ?? "Heddle was interrupted while it was sending this.";
  record.state.error = `${cause.replace(/(?<![.!?…])$/, ".")} It may or may not have gone through: check, then retry or skip the step.`;
  record.state.until = undefined;
  record.save("attention");
  return applySettlement(record, task);
}

async function applySettlement(record: StepRecord, task: Task): Promise<StepProgress | undefined> {
  const { state, attempt } = record;
  const afterNudge = attempt.scheduler.nudges;
  const settlements = await attempt.recorder.load(settlementsScope(record.key));
  const settlement = settlements.get(settlementSlot(state))?.data as Settlement | undefined;
  if (!settlement) return { kind: "blocked", block: { afterNudge, attention: record.failure(state.error!) } };
  clearDoubt(record);
  state.settledBy = settlement.by;
  state.failures = undefined;
  switch (settlement.action) {
    case "retry":
      record.save("running");
      return undefined;
    case "skip":
      return record.succeed(task, null, "skipped");
    case "done":
      return record.succeed(task, settlement.output ?? null);
    case "fail":
      return record.fail(`${settlement.by} marked this step as failed.`);
  }
}

/** Names the one attempt that a settlement is about, so that it cannot settle a later one too. */
export function settlementSlot({
  sendDeadline,
  attempts,
}: Pick<StepRecord["state"], "sendDeadline" | "attempts">): string {
  return `${attempts.length}-${sendDeadline}`;
}
