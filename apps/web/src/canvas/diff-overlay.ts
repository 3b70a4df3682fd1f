import { childLists, diffWorkflows, type Node, TRIGGER_ID, withChildList, type Workflow } from "@heddle/language";
import { type ListAddress, positionsOf, readList, writeList } from "@heddle/language/edits/positions";
import type { DiffMark } from "./types";

export type Overlay = { workflow: Workflow; marks: Map<string, DiffMark> };

/** `after` with the removed nodes put back where they stood, and a mark for each node that differs. */
export function overlayDiff(before: Workflow, after: Workflow): Overlay {
  const marks = new Map<string, DiffMark>();
  for (const change of diffWorkflows(before, after)) {
    if (change.kind === "trigger") marks.set(TRIGGER_ID, change.before ? "changed" : "added");
    else if (change.nodeId && !marks.has(change.nodeId)) marks.set(change.nodeId, change.kind);
  }

  const isRemoved = ({ id }: Node): boolean => marks.get(id) === "removed";
  const remains = (node: Node): Node =>
    childLists(node).reduce(
      (block, { slot, nodes }) => withChildList(block, slot, nodes.filter(isRemoved).map(remains)),
      node,
    );

  let workflow = after;
  for (const { node, list: oldList, siblings, index } of positionsOf(before).values()) {
    if (!isRemoved(node) || positionsOf(workflow).has(node.id)) continue;
    const list = surviving(workflow, oldList);
    const nodes = readList(workflow, list);
    const earlier = new Set(siblings.slice(0, index).map(({ id }) => id));
    const at = nodes.findLastIndex(({ id }) => earlier.has(id)) + 1;
    workflow = writeList(workflow, list, nodes.toSpliced(at, 0, remains(node)));
  }
  return { workflow, marks };
}

/** The list itself or, if its branch is gone, the one that holds its block. */
function surviving(workflow: Workflow, list: ListAddress): ListAddress {
  if (list.parent === null) return list;
  const block = positionsOf(workflow).get(list.parent)!;
  return childLists(block.node).some(({ slot }) => slot === list.slot) ? list : block.list;
}
