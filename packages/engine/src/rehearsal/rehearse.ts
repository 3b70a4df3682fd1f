import type { Catalog, Effect, Json, JsonObject, ScriptedResults, Workflow } from "@heddle/language";
import { readTime } from "@heddle/language/evaluate/index";
import { stringifyJson } from "@heddle/language/values/json";
import type { Outcome } from "../journal/journal.ts";
import { MemoryJournal } from "../journal/memory-journal.ts";
import { type EntryView, toPlainJson, viewEntry } from "../journal/view.ts";
import { type Clock, systemClock } from "../run/clock.ts";
import { startAttempt } from "../run/start-attempt.ts";
import type { StepContext } from "../steps/steps.ts";
import { rehearsalSteps } from "./rehearsal-steps.ts";

export type RehearsalOptions = {
  workflow: Workflow;
  catalog: Catalog;
  trigger: Json;
  results?: ScriptedResults;
  /** Where the virtual clock starts, as an ISO time. */
  now?: string;
  /** Makes real reads, which turns a rehearsal into a test run. Writes are still only captured. */
  read?(step: string, input: JsonObject, context: StepContext, connection?: string): Promise<Json>;
  /** The sandbox. It is given the input of `code.run`. Without it, that step gives a sample. */
  runCode?(input: JsonObject, context: StepContext): Promise<Json>;
  /** Hears of work as it is done, in about the characters handled. What it throws ends the rehearsal. */
  onWork?(amount: number): void;
};

export type RehearsedCall = { step: string; input: JsonObject; nodeId: string; effect: Effect };

export type Rehearsal = {
  status: "succeeded" | "failed";
  output: Json;
  error: { message: string; step?: string; nodeId?: string } | null;
  /** In the order in which they began. */
  calls: RehearsedCall[];
  entries: EntryView[];
};

const MOST_WORK = 200_000_000;
const MOST_CALLS = 200_000;
const STRETCH_WORK = 100_000;
const ENTRY_WORK = 300;
const LONGEST_MS = 120_000;

/** Runs a workflow with a journal in memory and a clock that jumps over every wait. */
export async function rehearse(options: RehearsalOptions): Promise<Rehearsal> {
  const { workflow, catalog, trigger } = options;
  const giveUpAt = Date.now() + LONGEST_MS;
  let now = (options.now === undefined ? undefined : readTime(options.now)?.toMillis()) ?? Date.now();
  let overworked: { error: unknown } | undefined;
  function worked(amount: number): void {
    try {
      options.onWork?.(amount);
    } catch (error) {
      overworked = { error };
      attempt.fail(error);
    }
  }
  const clock: Clock = {
    now: () => now,
    // The interpreter sleeps for no time after each stretch of computing.
    timer: (ms, callback) => (ms === 0 && worked(STRETCH_WORK), systemClock.timer(ms, callback)),
    turn: () => Promise.resolve(),
    skipTo: (time) => void (now = Math.max(now, time)),
  };
  const journal = new MemoryJournal(({ data }) => worked(ENTRY_WORK + data.length));
  const calls: RehearsedCall[] = [];
  const steps = rehearsalSteps(options, ({ step, input, nodeId, effect }) => {
    if (options.onWork) worked(stringifyJson(input).length);
    if (calls.push({ step, input, nodeId, effect }) >= MOST_CALLS || Date.now() > giveUpAt) attempt.stop();
  });
  const run = { runId: "rehearsal", workflow, catalog, event: trigger, journal, steps, clock, resumes: 0 };
  const attempt = startAttempt({ ...run, first: true, allowUnresolved: true, mostWork: MOST_WORK });
  const outcome = await attempt.outcome;
  // The last commit comes after the interpreter's own look for faults.
  if (overworked) throw overworked.error;
  let entries: EntryView[] | undefined;
  return {
    ...resultOf(outcome),
    calls,
    // Reading a long journal back takes as long as the run did, and most callers want only the calls.
    get entries() {
      return (entries ??= journal.entries.filter(({ kind }) => kind !== "note").map(viewEntry));
    },
  };
}

function resultOf(outcome: Outcome): Pick<Rehearsal, "status" | "output" | "error"> {
  if (outcome.status === "succeeded") return { status: "succeeded", output: toPlainJson(outcome.output), error: null };
  const tooLong = { message: "The rehearsal was stopped, since it went on for too long. Try a smaller example." };
  const { key: _key, ...error } = "error" in outcome ? outcome.error : { ...tooLong, key: "" };
  return { status: "failed", output: null, error };
}
