import { childLists, withChildList } from "../tree/nodes.ts";
import { type Node, TRIGGER_ID, type Workflow } from "../tree/workflow.ts";
import type { Place, Slot } from "./edit.ts";
import { refuse } from "./refusal.ts";

/** One list of nodes: a block's, the workflow's own, or the loose ones. */
export type ListAddress = { parent: string; slot: Slot } | { parent: null; loose?: true };
export type Position = { node: Node; list: ListAddress; siblings: Node[]; index: number };

const cache = new WeakMap<Workflow, Map<string, Position>>();

/** Where each node is, in document order, with the loose ones last. */
export function positionsOf(workflow: Workflow): ReadonlyMap<string, Position> {
  const known = cache.get(workflow);
  if (known) return known;
  const positions = new Map<string, Position>();
  function visit(siblings: Node[], list: ListAddress): void {
    siblings.forEach((node, index) => {
      positions.set(node.id, { node, list, siblings, index });
      for (const { slot, nodes } of childLists(node)) visit(nodes, { parent: node.id, slot });
    });
  }
  visit(workflow.steps, { parent: null });
  visit(workflow.loose, { parent: null, loose: true });
  cache.set(workflow, positions);
  return positions;
}

export function positionOf(workflow: Workflow, id: string): Position {
  if (id === TRIGGER_ID) refuse("The trigger always comes first. It can be replaced, but not moved or wrapped.");
  return (
    positionsOf(workflow).get(id) ?? refuse(`No step has the id "${id}". Read the workflow again for its current ids.`)
  );
}

/** The blocks around a node, innermost first. */
export function ancestorsOf(workflow: Workflow, id: string): Node[] {
  const positions = positionsOf(workflow);
  const ancestors: Node[] = [];
  for (let parent = positions.get(id)?.list.parent; parent != null;) {
    const position = positions.get(parent)!;
    ancestors.push(position.node);
    parent = position.list.parent;
  }
  return ancestors;
}

/** These nodes in document order, without those that are inside another of them. */
export function outermost(workflow: Workflow, ids: Iterable<string>): Position[] {
  const chosen = new Set(ids);
  return [...positionsOf(workflow).values()].filter(
    ({ node }) => chosen.has(node.id) && !ancestorsOf(workflow, node.id).some((block) => chosen.has(block.id)),
  );
}

export function readList(workflow: Workflow, list: ListAddress): Node[] {
  if (list.parent === null) return list.loose ? workflow.loose : workflow.steps;
  const lists = childLists(positionOf(workflow, list.parent).node);
  if (lists.length === 0) refuse(`"${list.parent}" is not a block, so it holds no steps. Use "after" or "before".`);
  const slots = lists.map(({ slot }) => JSON.stringify(slot)).join(", ");
  return (
    lists.find(({ slot }) => slot === list.slot)?.nodes ??
    refuse(`The block "${list.parent}" has no slot ${JSON.stringify(list.slot)}. It has ${slots}.`)
  );
}

/** Replaces one list, copying only the blocks around it. */
export function writeList(workflow: Workflow, list: ListAddress, nodes: Node[]): Workflow {
  if (list.parent === null) return list.loose ? { ...workflow, loose: nodes } : { ...workflow, steps: nodes };
  const block = positionOf(workflow, list.parent);
  return writeList(workflow, block.list, block.siblings.with(block.index, withChildList(block.node, list.slot, nodes)));
}

export function resolvePlace(workflow: Workflow, place: Place): { list: ListAddress; index: number } {
  if ("after" in place) {
    if (place.after === TRIGGER_ID) return { list: { parent: null }, index: 0 };
    const { list, index } = positionOf(workflow, place.after);
    return { list, index: index + 1 };
  }
  if ("before" in place) {
    if (place.before === TRIGGER_ID) refuse("Nothing can come before the trigger.");
    const { list, index } = positionOf(workflow, place.before);
    return { list, index };
  }
  const { index, ...list } = place;
  const { length } = readList(workflow, list);
  if (!Number.isInteger(index) || index < 0 || index > length) refuse(`Give an index from 0 to ${length}.`);
  return { list, index };
}
