import type { Expression, Node } from "@heddle/language";
import { evaluate, EvaluationError, Scope, type Surroundings, type Value } from "@heddle/language/evaluate/index";
import { type EntryStatus, type Failure, roundScope } from "../journal/journal.ts";
import type { Entry } from "../journal/recorder.ts";
import type { Attempt } from "./attempt.ts";

/** Closed by the first failure in a concurrent block, after which its branches begin nothing new. */
export type Gate = { closed: boolean; outer: Gate | undefined };

/** One scope of the journal: the top of the run, or one round of a loop. */
export type Frame = {
  scope: string;
  recorded: Map<string, Entry> | undefined;
  /** Whether plain values are kept for people to read. Replay never needs them. */
  traced: boolean;
};

export const TRACED_ROUNDS = 100;
const MOST_HELD_BYTES = 128_000_000;

/** Where a statement stands: its names, its part of the journal and its concurrent block. */
export class Place {
  readonly attempt: Attempt;
  readonly frame: Frame;
  readonly names: Scope;
  readonly gate: Gate | undefined;
  #heldBytes = 0;

  constructor(attempt: Attempt, frame: Frame, names: Scope, gate?: Gate) {
    this.attempt = attempt;
    this.frame = frame;
    this.names = names;
    this.gate = gate;
  }

  /** This branch will never go on, so what it was waiting for can be withdrawn. */
  get abandoned(): boolean {
    for (let gate = this.gate; gate; gate = gate.outer) if (gate.closed) return true;
    return this.attempt.cancelled;
  }

  get halted(): boolean {
    return this.attempt.halted || this.abandoned;
  }

  inner(gate = this.gate): Place {
    return new Place(this.attempt, this.frame, new Scope(this.names), gate);
  }

  /** `begun` says that an earlier attempt may have recorded something in this round. */
  async round(loop: Node, index: number, begun: boolean): Promise<Place> {
    const scope = roundScope(this.keyOf(loop), index);
    const recorded = begun ? await this.attempt.recorder.load(scope) : undefined;
    const frame = { scope, recorded, traced: this.frame.traced && index < TRACED_ROUNDS };
    return new Place(this.attempt, frame, new Scope(this.names), this.gate);
  }

  /** Counts data against the run's memory, until `leave`. */
  hold(bytes: number): void {
    this.#heldBytes += bytes;
    if ((this.attempt.heldBytes += bytes) <= MOST_HELD_BYTES) return;
    throw new EvaluationError(
      "This run holds over 128 MB of data at once. Fetch less, or lower the loop's concurrency.",
    );
  }

  leave(): void {
    this.attempt.heldBytes -= this.#heldBytes;
  }

  keyOf(node: Node): string {
    return this.frame.scope + node.id;
  }

  recorded<Data>(node: Node): Entry<Data> | undefined {
    const entry = this.frame.recorded?.get(node.id);
    return entry?.kind === node.kind ? (entry as Entry<Data>) : undefined;
  }

  record(node: Node, status: EntryStatus, data: unknown, startedAt?: number): void {
    const now = this.attempt.clock.now();
    this.attempt.recorder.put({
      scope: this.frame.scope,
      slot: node.id,
      nodeId: node.id,
      kind: node.kind,
      step: null,
      status,
      startedAt: startedAt ?? now,
      endedAt: status === "running" ? null : now,
      data,
    });
  }

  recordedNote<Data>(node: Node, name: string): Data | undefined {
    return this.frame.recorded?.get(`${node.id}#${name}`)?.data as Data | undefined;
  }

  note(node: Node, name: string, data: unknown): void {
    this.attempt.recorder.note(this.frame.scope, `${node.id}#${name}`, data);
  }

  failure(node: Node, message: string): Failure {
    return { message, nodeId: node.id, key: this.keyOf(node), ...(node.kind === "step" && { step: node.step }) };
  }

  /** A statement reads the clock once, and a replay gets the same reading. */
  surroundings(node: Node): Surroundings {
    let reading: string | undefined;
    const now = (): string => {
      reading ??= this.recordedNote<string>(node, "now");
      if (reading === undefined) this.note(node, "now", (reading = new Date(this.attempt.clock.now()).toISOString()));
      return reading;
    };
    return { now, meter: this.attempt.meter, allowUnresolved: this.attempt.options.allowUnresolved };
  }

  evaluate(node: Node, expression: Expression): Value {
    return evaluate(expression, this.names, this.surroundings(node));
  }
}
