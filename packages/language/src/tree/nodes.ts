import type { Slot } from "../edits/edit.ts";
import type { Expression } from "./expression.ts";
import { FORMAT_VERSION, type Node, type Workflow } from "./workflow.ts";

export type ChildList = { slot: Slot; nodes: Node[] };

/** A block's lists of nodes, in the order in which the code shows them. */
export function childLists(node: Node): ChildList[] {
  switch (node.kind) {
    case "if":
      return [
        ...node.branches.map((branch, slot) => ({ slot, nodes: branch.body })),
        { slot: "otherwise", nodes: node.otherwise },
      ];
    case "parallel":
      return node.lanes.map((lane, slot) => ({ slot, nodes: lane.body }));
    case "try":
      return [
        { slot: "body", nodes: node.body },
        { slot: "handler", nodes: node.handler },
      ];
    case "for":
    case "while":
    case "each":
      return [{ slot: "body", nodes: node.body }];
    default:
      return [];
  }
}

/** A copy of the block with one list replaced. Throws if it has no such list. */
export function withChildList<Block extends Node>(node: Block, slot: Slot, nodes: Node[]): Block {
  if (!childLists(node).some((list) => list.slot === slot)) {
    throw new RangeError(`A block of the kind "${node.kind}" has no list "${slot}".`);
  }
  if (typeof slot !== "number") return { ...node, [slot]: nodes };
  const replace = <Part extends { body: Node[] }>(parts: Part[]): Part[] =>
    parts.map((part, index) => (index === slot ? { ...part, body: nodes } : part));
  if (node.kind === "if") return { ...node, branches: replace(node.branches) };
  return node.kind === "parallel" ? { ...node, lanes: replace(node.lanes) } : node;
}

/** Every node, depth first, each block before its contents. */
export function* walkNodes(nodes: readonly Node[]): Generator<Node> {
  const pending = nodes.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    for (const list of childLists(node).reverse()) {
      for (let index = list.nodes.length - 1; index >= 0; index--) pending.push(list.nodes[index]!);
    }
  }
}

/** Changes every node, contents first. Whatever `change` leaves alone stays the same object. */
export function mapNodes(nodes: Node[], change: (node: Node) => Node): Node[] {
  const mapped = nodes.map((node) => {
    let next = node;
    for (const list of childLists(node)) {
      const children = mapNodes(list.nodes, change);
      if (children !== list.nodes) next = withChildList(next, list.slot, children);
    }
    return change(next);
  });
  return mapped.every((node, index) => node === nodes[index]) ? nodes : mapped;
}

/** The node's own expressions, not those of its contents. */
export function expressionsOf(node: Node): Expression[] {
  switch (node.kind) {
    case "step":
      return [node.input];
    case "value":
    case "assign":
      return [node.value];
    case "if":
      return node.branches.map((branch) => branch.condition);
    case "for":
    case "each":
      return [node.list];
    case "while":
      return [node.condition];
    case "return":
      return node.value ? [node.value] : [];
    case "throw":
      return [node.message];
    default:
      return [];
  }
}

/** Looks among the loose nodes too. */
export function findNode(workflow: Workflow, id: string): Node | undefined {
  for (const node of walkNodes([...workflow.steps, ...workflow.loose])) if (node.id === id) return node;
  return undefined;
}

const ID_ALPHABET = "abcdefghijklmnopqrstuvwxyz012345";

export function newNodeId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(9));
  return "n" + Array.from(bytes, (byte) => ID_ALPHABET[byte % ID_ALPHABET.length]).join("");
}

export function emptyWorkflow(name: string): Workflow {
  return { format: FORMAT_VERSION, name, trigger: null, steps: [], loose: [], tests: [] };
}
