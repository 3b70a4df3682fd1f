import { childLists, expressionsOf, walkNodes } from "../tree/nodes.ts";
import { printExpression } from "../print/expression.ts";
import type { Node } from "../tree/workflow.ts";

type Placed = {
  node: Node;
  parent: Placed | undefined;
  slot: string;
  sort: string;
  name: string;
  work: string;
  all: string;
};

function place(nodes: Node[], parent: Placed | undefined, slot: string, out: Placed[]): Placed[] {
  for (const node of nodes) {
    const sort = node.kind === "step" ? node.step : node.kind;
    const name = "name" in node ? (node.name ?? "") : "";
    const lists = childLists(node);
    // A block that has no expressions is known by its first statement.
    const source = node.kind === "try" || node.kind === "parallel" ? (lists[0]?.nodes[0] ?? node) : node;
    const work = `${sort}(${expressionsOf(source).map(printExpression).join()})`;
    const placed = { node, parent, slot, sort, name, work, all: `${name}=${work}${node.title ?? ""}` };
    out.push(placed);
    for (const list of lists) place(list.nodes, placed, String(list.slot), out);
  }
  return out;
}

/** Ways to recognise a node, surest first. Nodes with the same key pair off in order. */
const KEYS: ((placed: Placed, index: number, list: Placed[]) => string | undefined)[] = [
  ({ all, parent, slot }, index, list) =>
    [all, parent?.all, slot, list[index - 1]?.all, list[index + 1]?.all].join("\n"),
  ({ all, parent, slot }) => [all, parent?.all, slot].join("\n"),
  ({ name, work }) => `${name}=${work}`,
  ({ name, sort }) => (name ? `${name}=${sort}` : undefined),
  ({ node, sort }) => node.title && `${sort} ${node.title}`,
  ({ work }) => work,
  ({ sort, parent, slot }) => `${sort} ${parent?.node.id} ${slot}`,
  ({ node, sort }) => (node.kind === "step" ? sort : undefined),
];

function hash(text: string): string {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    high = Math.imul(high ^ text.charCodeAt(index), 0x01000193);
    low = Math.imul(low ^ high, 0x85ebca6b) ^ (low >>> 13);
  }
  return `n${(high >>> 0).toString(36)}${(low >>> 17).toString(36)}`;
}

/**
 * Gives freshly read nodes their ids: that of the same node in the previous tree, where there is one.
 * Other ids come from the node's content, so that the same code always gives the same tree.
 */
export function assignIds(nodes: Node[], previous: Node[], loose: Node[]): void {
  const [fresh, old] = [place(nodes, undefined, "", []), place(previous, undefined, "", [])];
  const unclaimed = new Set(old);
  for (const keyOf of KEYS) {
    if (unclaimed.size === 0) break;
    const waiting = new Map<string | undefined, Placed[]>();
    for (let index = old.length - 1; index >= 0; index--) {
      const key = unclaimed.has(old[index]!) ? keyOf(old[index]!, index, old) : undefined;
      if (key && !waiting.get(key)?.push(old[index]!)) waiting.set(key, [old[index]!]);
    }
    fresh.forEach((placed, index) => {
      const match = placed.node.id === "" ? waiting.get(keyOf(placed, index, fresh))?.pop() : undefined;
      if (!match) return;
      placed.node.id = match.node.id;
      unclaimed.delete(match);
    });
  }
  const taken = new Set(Array.from(walkNodes([...previous, ...loose]), (node) => node.id));
  const repeats = new Map<string, number>();
  for (const { node, all } of fresh) {
    while (node.id === "") {
      const repeat = (repeats.get(all) ?? 0) + 1;
      repeats.set(all, repeat);
      const id = hash(`${repeat} ${all}`);
      if (!taken.has(id)) taken.add((node.id = id));
    }
  }
}
