import { parseDuration } from "@heddle/language";
import type { StepProgress, StepRecord, Task } from "./step-record.ts";
import type { Question } from "./steps.ts";
import { LONGEST_WAIT_MS } from "./waits.ts";

export const QUESTION_STEPS = new Set(["approval.request", "workflows.call"]);

/** Whoever holds the question decides between an answer and the time-out, so that the first one stands. */
export async function askAndWait(record: StepRecord, task: Task): Promise<StepProgress> {
  const { state, attempt, place } = record;
  const { steps } = attempt.options;
  if (record.status === undefined) {
    const timeout = task.call.step === "approval.request" ? task.call.input.timeout : task.options?.timeout;
    const span = typeof timeout === "string" ? parseDuration(timeout) : undefined;
    state.until = span === undefined ? undefined : attempt.clock.now() + Math.min(span, LONGEST_WAIT_MS);
    record.save("waiting");
    await attempt.recorder.flush();
  }
  const question: Question = { ...task.call, until: state.until, resumes: state.resumes };
  if (place.halted) {
    if (place.abandoned) await steps.withdraw(question);
    return record.abort();
  }
  const afterNudge = attempt.scheduler.nudges;
  const answer = await steps.ask(question);
  if (answer.state === "failed" && state.resumes !== attempt.options.resumes) {
    // The run ended without coming back to this step, so its question was withdrawn with no record of that here.
    state.resumes = attempt.options.resumes;
    record.status = undefined;
    record.keepInput(task);
    return askAndWait(record, task);
  }
  const isNew = answer.reference !== state.reference;
  state.reference = answer.reference;
  if (answer.state === "failed") return record.fail(answer.message);
  if (answer.state === "done") {
    answer.secrets?.forEach(attempt.recorder.keepSecret);
    return record.succeed(task, answer.output);
  }
  if (isNew) record.save("waiting");
  return { kind: "blocked", block: { until: state.until, afterNudge } };
}
