import { type Json, type JsonObject, schemasFor, type StepEntry } from "@heddle/language";
import { EvaluationError, prepareInput } from "@heddle/language/evaluate/index";
import { fingerprint } from "../journal/fingerprint.ts";
import { callsScope } from "../journal/journal.ts";
import { pack, unpack } from "../journal/pack.ts";
import type { Entry } from "../journal/recorder.ts";
import { sleep } from "../run/clock.ts";
import { eitherBlock } from "../run/scheduler.ts";
import { advanceStep, effectOf, openStep } from "./carry-out.ts";
import { type StepProgress, StepRecord, type StepState, type Task } from "./step-record.ts";
import { StepFailure } from "./steps.ts";

const MOST_CALLS = 1000;
const LONGEST_PAUSE_MS = 2000;
const REORDERING_MS = 250;

/**
 * The calls that one run of a step makes, journaled under it. When one of them has to wait, the step is put off
 * and later run again from its top, and each call that it repeats gets the recorded result.
 */
export class NestedCalls {
  interruption: StepProgress | undefined;
  readonly #parent: StepRecord;
  readonly #deadline: number;
  readonly #signal: AbortSignal;
  readonly #putOff: () => void;
  readonly #scope: string;
  readonly #recorded: Promise<Map<string, Entry>>;
  readonly #taken = new Set<string>();
  readonly #open = new Set<Promise<unknown>>();
  #closed = false;

  constructor(parent: StepRecord, deadline: number, signal: AbortSignal, putOff: () => void) {
    const { recorder } = parent.attempt;
    this.#parent = parent;
    this.#deadline = deadline;
    this.#signal = signal;
    this.#putOff = putOff;
    this.#scope = callsScope(parent.key);
    this.#recorded = parent.state.hasCalls
      ? recorder.flush().then(() => recorder.load(this.#scope))
      : Promise.resolve(new Map());
    parent.state.hasCalls = true;
    parent.save("running");
  }

  call(step: string, input: JsonObject, readOnly: boolean): Promise<Json> {
    const slot = this.#take(fingerprint([step, input]));
    return this.#guard(async () => {
      if (this.#taken.size > MOST_CALLS) return this.#refuse(`A step can make ${MOST_CALLS} calls at most.`);
      const recorded = await this.#recorded;
      const address = { scope: this.#scope, slot, nodeId: this.#parent.address.nodeId, kind: "call", step } as const;
      if (!recorded.has(slot) && (await this.#wouldRepeat(step, recorded))) {
        return this.#refuse(
          `When this step was run again, it called ${step} with a different input, which could repeat a write. ` +
            "Pass times and random values in through its input.",
        );
      }
      if (this.#ended) return { kind: "aborted" };
      const record = new StepRecord(this.#parent.place, address, recorded.get(slot) as Entry<StepState> | undefined);
      const opened = openStep(record, (entry) => this.#prepare(record, entry, input, readOnly));
      return "kind" in opened ? opened : this.#advance(record, opened);
    });
  }

  async remember<Value extends Json>(key: string, compute: () => Promise<Value>): Promise<Value> {
    const slot = `remember-${fingerprint(key)}`;
    const [recorded] = (await this.#guard(async () => {
      const entry = (await this.#recorded).get(slot);
      return { kind: "succeeded", output: entry ? [unpack(entry.data as Json)] : [] };
    })) as Value[];
    if (recorded !== undefined) return recorded;
    const value = await compute();
    if (!this.#closed) this.#parent.attempt.recorder.note(this.#scope, slot, pack(value));
    return value;
  }

  /** Waits for the calls still in flight, so that each one's outcome is recorded. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled(this.#open);
  }

  get #ended(): boolean {
    return this.#closed || this.#signal.aborted;
  }

  /** Calls are matched by what they ask, since concurrent ones can come in another order. */
  #take(print: string): string {
    let count = 0;
    while (this.#taken.has(`${print}-${count}`)) count++;
    this.#taken.add(`${print}-${count}`);
    return `${print}-${count}`;
  }

  async #wouldRepeat(step: string, recorded: Map<string, Entry>): Promise<boolean> {
    const isUnclaimedWrite = ({ step: name, slot, status, data }: Entry): boolean => {
      const { effect, sendDeadline } = data as StepState;
      const sent = name === step && effect !== "read" && (status === "succeeded" || sendDeadline !== undefined);
      return sent && !this.#taken.has(slot);
    };
    if (!recorded.values().some(isUnclaimedWrite)) return false;
    await sleep(this.#parent.attempt.clock, REORDERING_MS);
    return recorded.values().some(isUnclaimedWrite);
  }

  #prepare(record: StepRecord, entry: StepEntry, given: JsonObject, readOnly: boolean): Task {
    const schemas = schemasFor(record.attempt.options.catalog, entry, given);
    const input = prepareInput(given, schemas.input);
    const effect = effectOf(entry, schemas, input);
    // A step that makes calls of its own could write through them.
    if (entry.name === "code.run" || (readOnly && effect !== "read")) {
      throw new EvaluationError(`${entry.name} cannot be called from here. Make it a step of the workflow.`);
    }
    const call = { step: entry.name, input, connection: undefined, effect, nodeId: record.address.nodeId };
    return { call: { ...call, key: record.key }, entry, schemas, options: undefined };
  }

  async #advance(record: StepRecord, task: Task): Promise<StepProgress> {
    const { clock } = record.attempt;
    for (;;) {
      const progress = await advanceStep(record, task);
      if (progress.kind !== "blocked") return progress;
      const { until = Infinity, afterNudge } = progress.block;
      const pause = until - clock.now();
      if (afterNudge !== undefined || pause > LONGEST_PAUSE_MS || until > this.#deadline) return progress;
      await sleep(clock, pause);
      if (this.#ended || clock.now() + 1 < until) return progress;
    }
  }

  /** Fails the whole step, in a way that its own code cannot catch. */
  #refuse(message: string): StepProgress {
    const progress = { kind: "failed", failure: this.#parent.failure(message) } as const;
    this.interruption = progress;
    return progress;
  }

  async #guard(work: () => Promise<StepProgress>): Promise<Json> {
    const working = work().catch((error: unknown): StepProgress => {
      this.#parent.attempt.fail(error);
      return { kind: "aborted" };
    });
    const noted = working.then((progress) => {
      const stops = progress.kind === "blocked" || (progress.kind === "aborted" && this.#parent.place.halted);
      if (progress.kind === "blocked" && this.interruption?.kind === "blocked") {
        this.interruption = { kind: "blocked", block: eitherBlock(this.interruption.block, progress.block) };
      } else if (stops) this.interruption ??= progress;
      if (this.interruption) this.#putOff();
      this.#open.delete(noted);
      return progress;
    });
    this.#open.add(noted);
    const progress = await noted;
    if (progress.kind === "succeeded") return progress.output as Json;
    throw new StepFailure("refused", progress.kind === "failed" ? progress.failure.message : "The step has ended.");
  }
}
