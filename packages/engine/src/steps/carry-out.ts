import { type Effect, findStep, type JsonObject, type Schemas, schemaAtPath, type StepEntry } from "@heddle/language";
import { EvaluationError } from "@heddle/language/evaluate/value";
import { unpack } from "../journal/pack.ts";
import { askAndWait, QUESTION_STEPS } from "./questions.ts";
import { send } from "./send.ts";
import type { StepProgress, StepRecord, Task } from "./step-record.ts";
import { wait, WAIT_STEPS } from "./waits.ts";

export function effectOf(entry: StepEntry, schemas: Schemas, input: JsonObject): Effect {
  if (!entry.effectBy) return entry.effect;
  const { input: name, cases } = entry.effectBy;
  const choice = input[name] ?? schemaAtPath(schemas.input, name)?.default;
  return typeof choice === "string" && Object.hasOwn(cases, choice) ? cases[choice]! : entry.effect;
}

/**
 * What is already settled about a step, or else the task that is left. `prepare` evaluates the input,
 * and is not called for a step that has finished.
 */
export function openStep(record: StepRecord, prepare: (entry: StepEntry) => Task): StepProgress | Task {
  const { state, status, attempt, address } = record;
  const { resumes, catalog, steps } = attempt.options;
  if (status === "succeeded" || status === "skipped") return { kind: "succeeded", output: unpack(state.output) };
  if (status === "failed" && state.resumes === resumes) {
    return { kind: "failed", failure: record.failure(state.error!) };
  }
  attempt.offerHandover();
  if (status === undefined && record.place.halted) return record.abort();
  if (status === "failed" || (status === "cancelled" && state.resumes !== resumes)) {
    if (record.place.halted) return { kind: "aborted" };
    const until = WAIT_STEPS.has(address.step) ? state.until : undefined;
    Object.assign(state, { resumes, until, error: undefined, failures: undefined });
    record.status = undefined;
  }
  try {
    const entry = findStep(catalog, address.step);
    if (!entry) throw new EvaluationError(`There is no step called ${address.step}. Check its app's connection.`);
    const task = prepare(entry);
    if (record.status === undefined && state.sendDeadline === undefined) record.keepInput(task);
    if (record.status === undefined) steps.onBegin?.(task.call);
    return task;
  } catch (error) {
    if (error instanceof EvaluationError) return record.fail(error.message);
    throw error;
  }
}

/** Takes a step as far as it can go without waiting. */
export function advanceStep(record: StepRecord, task: Task): StepProgress | Promise<StepProgress> {
  if (WAIT_STEPS.has(task.call.step)) return wait(record, task);
  if (QUESTION_STEPS.has(task.call.step)) return askAndWait(record, task);
  return send(record, task);
}
