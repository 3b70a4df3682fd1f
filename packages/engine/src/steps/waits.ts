import { parseDuration } from "@heddle/language";
import { readTime } from "@heddle/language/evaluate/index";
import type { StepProgress, StepRecord, Task } from "./step-record.ts";

export const WAIT_STEPS = new Set(["wait.for", "wait.until"]);

export const LONGEST_WAIT_MS = 10 * 366 * 86_400_000;

function deadlineOf({ call: { step, input } }: Task, now: number): number | undefined {
  if (step === "wait.until") return readTime(String(input.time))?.toMillis();
  const span = parseDuration(String(input.duration));
  return span === undefined ? undefined : now + span;
}

export function wait(record: StepRecord, task: Task): StepProgress {
  const now = record.attempt.clock.now();
  const until = record.state.until ?? deadlineOf(task, now);
  if (until === undefined) return record.fail("Give a span such as 10m, or a time such as 2027-03-01T09:00:00Z.");
  if (until - now > LONGEST_WAIT_MS) return record.fail("A run can wait for ten years at most. Use a nearer time.");
  if (until <= now) return record.succeed(task, null);
  return record.place.halted ? record.abort() : record.waitUntil(until);
}
