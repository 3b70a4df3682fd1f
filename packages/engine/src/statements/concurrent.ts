import type { EachNode, Json, ParallelNode } from "@heddle/language";
import { checkSize, EvaluationError, type Value } from "@heddle/language/evaluate/index";
import type { EntryStatus } from "../journal/journal.ts";
import { pack, unpackCopy } from "../journal/pack.ts";
import { ABORTED, type Completion, DONE, isUnfinished } from "../run/completion.ts";
import type { Gate, Place } from "../run/place.ts";
import { type BlockState, standingFailure } from "./block.ts";

export type ConcurrentState = BlockState & { output?: Json };

/** What `parallel` and `each` share: the first failure stops the rest, and a finished block is one entry. */
export class ConcurrentBlock<State extends ConcurrentState> {
  /** Where its branches run. */
  readonly inside: Place;
  readonly state: State;
  readonly #node: ParallelNode | EachNode;
  readonly #place: Place;
  readonly #gate: Gate;
  readonly #startedAt: number;
  #unfinished: Completion | undefined;

  /** True if an earlier attempt finished the block, whose result is then in scope. */
  static replay(node: ParallelNode | EachNode, place: Place): boolean {
    const recorded = place.recorded<ConcurrentState>(node);
    if (recorded?.status !== "succeeded") return false;
    if (node.name) place.names.declare(node.name, unpackCopy(recorded.data.output));
    return true;
  }

  constructor(node: ParallelNode | EachNode, place: Place, initial: Omit<State, "resumes">) {
    const recorded = place.recorded<State>(node);
    const failure = standingFailure(recorded?.data, place);
    this.state = { ...initial, ...recorded?.data, failure, resumes: place.attempt.options.resumes } as State;
    this.#node = node;
    this.#place = place;
    this.#gate = { closed: failure !== undefined, outer: place.gate };
    this.#startedAt = recorded?.startedAt ?? place.attempt.clock.now();
    this.inside = place.inner(this.#gate);
  }

  record(status: EntryStatus = "running"): void {
    this.#place.record(this.#node, status, this.state, this.#startedAt);
  }

  /** Takes note of how a branch ended, and gives its result if it has one. */
  collect(completion: Completion): { value: Value } | undefined {
    if (isUnfinished(completion)) this.#unfinished = this.#unfinished === ABORTED ? ABORTED : completion;
    else if (completion.kind !== "failed")
      return { value: completion.kind === "return" ? completion.value : undefined };
    else if (!this.state.failure) {
      this.state.failure = completion.failure;
      this.#gate.closed = true;
      this.record();
      this.#place.attempt.scheduler.releaseLeavers();
    }
    return undefined;
  }

  /** Runs something of the block's own, whose error is the block's failure. */
  async guard(work: () => void | Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof EvaluationError)) this.#place.attempt.fail(error);
      const failed = error instanceof EvaluationError && this.#place.failure(this.#node, error.message);
      this.collect(failed ? { kind: "failed", failure: failed } : ABORTED);
    }
  }

  async finish(gather: () => Value | Promise<Value>): Promise<Completion> {
    if (!this.state.failure && !this.#unfinished) {
      await this.guard(async () => {
        const output = await gather();
        checkSize(output, "The result of this block");
        this.state.output = pack(output);
        if (this.#node.name) this.#place.names.declare(this.#node.name, output);
      });
    }
    // After a fault or a stop, a branch may not have withdrawn what it was waiting for. The next attempt does.
    const { fault, stopping } = this.#place.attempt;
    if (fault || (stopping && this.#unfinished)) return ABORTED;
    const { failure } = this.state;
    if (!failure && this.#unfinished) return this.#unfinished;
    this.record(failure ? "failed" : "succeeded");
    return failure ? { kind: "failed", failure } : DONE;
  }
}
