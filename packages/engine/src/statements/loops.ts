import type { ForNode, Json, WhileNode } from "@heddle/language";
import { evaluate, EvaluationError, type ValueObject, weigh } from "@heddle/language/evaluate/index";
import { pack, unpackCopy } from "../journal/pack.ts";
import { ABORTED, type Completion, DONE, isUnfinished } from "../run/completion.ts";
import type { Place } from "../run/place.ts";
import { type ListState, listOf, type RunStatements } from "./block.ts";
import { BlockVariables } from "./variables.ts";

/** The variables as a round began. A replay starts there, not at the first round. */
type Checkpoint = { index: number; variables: Json };
type LoopState = ListState & { checkpoint?: Checkpoint; variables?: Json; returned?: Json };

type Rounds = {
  state: Pick<LoopState, "total" | "list">;
  has(index: number, begun: boolean): boolean;
  bind(round: Place, index: number): void;
};

const DEFAULT_LIMIT = 1000;
/** Larger variables are saved once for every this many bytes' worth of rounds, which keeps the cost linear. */
const BYTES_A_ROUND = 1000;

export function runFor(node: ForNode, place: Place, run: RunStatements): Promise<Completion> {
  return runLoop(node, place, run, (recorded) => {
    const { items, list } = listOf(node, place, recorded);
    return {
      state: { total: items.length, list },
      has: (index) => index < items.length,
      bind: (round, index) => round.names.declare(node.item, items[index]),
    };
  });
}

export function runWhile(node: WhileNode, place: Place, run: RunStatements): Promise<Completion> {
  const limit = node.limit ?? DEFAULT_LIMIT;
  const { clock, meter } = place.attempt;
  // The count of rounds is the record of each answer, so the clock is read afresh.
  const surroundings = { ...place.surroundings(node), meter, now: () => new Date(clock.now()).toISOString() };
  function has(index: number, begun: boolean): boolean {
    if (begun) return true;
    if (!evaluate(node.condition, place.names, surroundings)) return false;
    if (index < limit) return true;
    throw new EvaluationError(
      `This loop had not ended after ${limit.toLocaleString("en-US")} rounds. ` +
        "Check its condition, or allow more with // @limit N above it.",
    );
  }
  return runLoop(node, place, run, () => ({ state: {}, has, bind() {} }));
}

function latestCheckpoint(node: ForNode | WhileNode, place: Place, recorded?: LoopState): Checkpoint | undefined {
  const [small, large] = [recorded?.checkpoint, place.recordedNote<Checkpoint>(node, "checkpoint")];
  return (small?.index ?? -1) > (large?.index ?? -1) ? small : large;
}

async function runLoop(
  node: ForNode | WhileNode,
  place: Place,
  run: RunStatements,
  open: (recorded: LoopState | undefined) => Rounds,
): Promise<Completion> {
  const { attempt } = place;
  const recorded = place.recorded<LoopState>(node);
  const variables = new BlockVariables(node, place);
  if (recorded?.status === "succeeded") {
    variables.restore(recorded.data.variables);
    return "returned" in recorded.data ? { kind: "return", value: unpackCopy(recorded.data.returned) } : DONE;
  }
  const startedAt = recorded?.startedAt ?? attempt.clock.now();
  const state: LoopState = { rounds: 0, resumes: attempt.options.resumes, ...recorded?.data, failure: undefined };
  const begun = state.rounds;
  let completion = DONE;
  try {
    const rounds = open(recorded?.data);
    Object.assign(state, rounds.state, { resumes: attempt.options.resumes });
    const from = latestCheckpoint(node, place, recorded?.data);
    variables.restore(from?.variables);
    const checkpoints = new Checkpoints(node, place, state, variables);
    for (let index = from?.index ?? 0; rounds.has(index, index < begun); index++) {
      if (index >= begun) {
        if (attempt.isTired()) await attempt.breathe();
        attempt.offerHandover();
        if (place.halted) {
          completion = ABORTED;
          break;
        }
        state.rounds = index + 1;
      }
      checkpoints.beginRound(index);
      place.record(node, "running", state, startedAt);
      const round = await place.round(node, index, index < begun);
      rounds.bind(round, index);
      completion = await run(node.body, round.inner());
      if (completion.kind !== "done" && completion.kind !== "continue") break;
    }
    // After a failure too, or a mended version would walk through rounds that have finished.
    if (isUnfinished(completion) || completion.kind === "failed") checkpoints.save();
    if (isUnfinished(completion)) return completion;
    if (completion.kind !== "failed") {
      const returned = completion.kind === "return" ? { returned: pack(completion.value) } : {};
      const ended = { ...state, checkpoint: undefined, variables: variables.pack(), ...returned };
      place.record(node, "succeeded", ended, startedAt);
      return completion.kind === "return" ? completion : DONE;
    }
  } catch (error) {
    if (!(error instanceof EvaluationError)) throw error;
    completion = { kind: "failed", failure: place.failure(node, error.message) };
  }
  place.record(node, "failed", { ...state, failure: completion.failure }, startedAt);
  return completion;
}

/** Small variables ride in the loop's own entry. Large ones have a note of their own, which is written less often. */
class Checkpoints {
  readonly #node: ForNode | WhileNode;
  readonly #place: Place;
  readonly #state: LoopState;
  readonly #variables: BlockVariables;
  #unsaved: { index: number; values: ValueObject } | undefined;
  #due = 0;

  constructor(node: ForNode | WhileNode, place: Place, state: LoopState, variables: BlockVariables) {
    this.#node = node;
    this.#place = place;
    this.#state = state;
    this.#variables = variables;
  }

  beginRound(index: number): void {
    const values = this.#variables.current();
    const small = weigh(values, BYTES_A_ROUND) <= BYTES_A_ROUND;
    this.#unsaved = small ? undefined : { index, values };
    if (small) this.#state.checkpoint = { index, variables: this.#variables.pack(values) };
    else if (index >= this.#due) this.save();
  }

  save(): void {
    if (!this.#unsaved) return;
    const { index, values } = this.#unsaved;
    const variables = this.#variables.pack(values);
    this.#place.note(this.#node, "checkpoint", { index, variables });
    this.#due = index + weigh(variables) / BYTES_A_ROUND;
    this.#unsaved = undefined;
  }
}
