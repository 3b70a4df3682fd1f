import { childLists, withChildList } from "../tree/nodes.ts";
import type { Node } from "../tree/workflow.ts";

/** A node's own settings: the node with its lists emptied. */
export function shellOf(node: Node): Node {
  return childLists(node).reduce((block, { slot }) => withChildList(block, slot, []), node);
}
