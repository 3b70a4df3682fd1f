import type { EachNode, Json } from "@heddle/language";
import { checkSize, EvaluationError, type Value } from "@heddle/language/evaluate/index";
import { pack, unpackCopy } from "../journal/pack.ts";
import { ABORTED, type Completion, DONE } from "../run/completion.ts";
import type { Place } from "../run/place.ts";
import { type ListState, listOf, type RunStatements } from "./block.ts";
import { ConcurrentBlock, type ConcurrentState } from "./concurrent.ts";

/** Every round below `rounds` has finished, except those in `open`. A replay visits only those. */
type EachState = ListState & ConcurrentState & { open: number[] };

const DEFAULT_CONCURRENCY = 8;
const MOST_CONCURRENCY = 200;
const MOST_RESULT_BYTES = 32_000_000;

export async function runEach(node: EachNode, place: Place, run: RunStatements): Promise<Completion> {
  if (ConcurrentBlock.replay(node, place)) return DONE;
  const { attempt } = place;
  const recorded = place.recorded<EachState>(node)?.data;
  let items: Value[];
  let list: string;
  try {
    ({ items, list } = listOf(node, place, recorded));
  } catch (error) {
    if (!(error instanceof EvaluationError)) throw error;
    const failure = place.failure(node, error.message);
    place.record(node, "failed", { rounds: 0, open: [], ...recorded, failure });
    return { kind: "failed", failure };
  }
  const block = new ConcurrentBlock<EachState>(node, place, { rounds: 0, open: [] });
  const state = Object.assign(block.state, { total: items.length, list });
  const reopened = [...state.open];
  const results = new Results(node, place, state.rounds > state.open.length);

  async function work(): Promise<void> {
    while (reopened.length > 0 || state.rounds < items.length) {
      const begun = reopened.length > 0;
      if (!begun && block.inside.halted) return void block.collect(ABORTED);
      const index = reopened.shift() ?? state.rounds++;
      if (!begun) state.open.push(index);
      block.record();
      if (attempt.isTired()) await attempt.breathe();
      const round = await block.inside.round(node, index, begun);
      round.names.declare(node.item, items[index]);
      if (node.index) round.names.declare(node.index, index);
      const result = block.collect(await run(node.body, round.inner()));
      if (!result) return;
      results.add(index, result.value);
      state.open.splice(state.open.indexOf(index), 1);
      block.record();
    }
  }

  const concurrency = Math.min(node.concurrency ?? DEFAULT_CONCURRENCY, MOST_CONCURRENCY);
  const workers = Math.min(concurrency, reopened.length + items.length - state.rounds);
  await attempt.scheduler.fork(Array.from({ length: workers }, () => () => block.guard(work)));
  return block.finish(() => (node.name ? results.gather(items.length) : undefined));
}

/** The rounds' results. Those that end between two commits are stored together. */
class Results {
  readonly #place: Place;
  readonly #scope: string;
  readonly #hasEarlier: boolean;
  readonly #values = new Map<number, Value>();
  #batch: [number, Json][] | undefined;
  #bytes = 0;

  constructor(node: EachNode, place: Place, hasEarlier: boolean) {
    this.#place = place;
    this.#scope = `${place.keyOf(node)}.results/`;
    this.#hasEarlier = hasEarlier;
  }

  add(index: number, value: Value): void {
    if (value === undefined) return;
    this.#bytes += checkSize(value, "This round's result");
    if (this.#bytes > MOST_RESULT_BYTES) {
      throw new EvaluationError("The results of this loop are over 32 MB. Return less from each round.");
    }
    this.#values.set(index, value);
    if (!this.#batch) {
      const batch = (this.#batch = []);
      this.#place.attempt.recorder.note(this.#scope, String(index), () => {
        this.#batch = undefined;
        return batch;
      });
    }
    this.#batch.push([index, pack(value)]);
  }

  async gather(length: number): Promise<Value[]> {
    const stored = this.#hasEarlier ? await this.#place.attempt.recorder.load(this.#scope) : undefined;
    for (const { data } of stored?.values() ?? []) {
      for (const [index, value] of data as [number, Json][]) this.#values.set(index, unpackCopy(value));
    }
    return Array.from({ length }, (_, index) => this.#values.get(index));
  }
}
