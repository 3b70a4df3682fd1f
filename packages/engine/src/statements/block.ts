import type { EachNode, ForNode, Node } from "@heddle/language";
import { checkSize, describeValue, EvaluationError, nameOf, type Value } from "@heddle/language/evaluate/index";
import { fingerprint } from "../journal/fingerprint.ts";
import type { Failure } from "../journal/journal.ts";
import type { Completion } from "../run/completion.ts";
import type { Place } from "../run/place.ts";

export type RunStatements = (nodes: Node[], place: Place) => Promise<Completion>;

/** What every block's entry holds. A failure counts only until the run is resumed. */
export type BlockState = { resumes: number; failure?: Failure };

export function standingFailure(state: BlockState | undefined, place: Place): Failure | undefined {
  return state?.resumes === place.attempt.options.resumes ? state.failure : undefined;
}

export type ListState = BlockState & { rounds: number; total?: number; list?: string };

/** A loop's items. Rounds are recorded by position, so a mended version may not change a list that was begun. */
export function listOf(
  node: ForNode | EachNode,
  place: Place,
  recorded: ListState | undefined,
): { items: Value[]; list: string } {
  // JavaScript would go through a text's characters, and so run the steps once for each letter of a lone address.
  const items = place.evaluate(node, node.list);
  if (!Array.isArray(items)) {
    const remedy = items === null || items === undefined ? " Give it a fallback with ?? []." : "";
    throw new EvaluationError(`${nameOf(node.list)} is ${describeValue(items)}, but a loop needs a list.${remedy}`);
  }
  if (recorded?.list && recorded.resumes === place.attempt.options.resumes) return { items, list: recorded.list };
  place.attempt.meter.spent += checkSize(items, "The loop's list") >> 3;
  const list = fingerprint(items);
  if (recorded?.list && recorded.rounds > 0 && recorded.list !== list) {
    throw new EvaluationError(
      "This loop's list is not the one that the run began with, so resuming could repeat or miss an item. " +
        "Put the list back as it was, and mend or skip the item inside the loop.",
    );
  }
  return { items, list };
}
