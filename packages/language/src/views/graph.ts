import type { Place, Slot } from "../edits/edit.ts";
import type { ListAddress } from "../edits/positions.ts";
import { childLists } from "../tree/nodes.ts";
import { type Node, TRIGGER_ID, type Workflow } from "../tree/workflow.ts";

export type GraphNode =
  | { id: string; role: "trigger" | "end" }
  | { id: string; role: "node"; node: Node; loose: boolean; folded: boolean }
  /** Where one of a block's paths begins, and where they all meet again. */
  | { id: string; role: "lane"; node: Node; slot: Slot }
  | { id: string; role: "join"; node: Node };

export type GraphEdge = {
  id: string;
  source: string;
  target: string;
  /** `never` follows a step that ends its path. */
  kind: "next" | "fork" | "error" | "repeat" | "never";
  /** Where a step added on this edge goes. */
  place?: Place;
};

export type Graph = { nodes: GraphNode[]; edges: GraphEdge[] };

// A colon cannot be in a node's id.
export const END_ID = ":end";
export const laneId = (blockId: string, slot: Slot): string => `${blockId}:${slot}`;
export const joinId = (blockId: string): string => `${blockId}:join`;

export function isLoop(node: Node): boolean {
  return node.kind === "for" || node.kind === "while" || node.kind === "each";
}

function endsPath(node: Node): boolean {
  return node.kind === "return" || node.kind === "throw" || node.kind === "break" || node.kind === "continue";
}

/** The workflow as nodes and edges, in reading order. A folded block is one node. */
export function toGraph(workflow: Workflow, { folded }: { folded?: ReadonlySet<string> } = {}): Graph {
  const nodes: GraphNode[] = [{ id: TRIGGER_ID, role: "trigger" }];
  const edges: GraphEdge[] = [];

  function connect(source: string, target: string, kind: GraphEdge["kind"], place?: Place): void {
    edges.push({ id: `${source}>${target}`, source, target, kind, ...(place && { place }) });
  }

  function addList(list: Node[], address: ListAddress, from: string, to: string, loose: boolean): void {
    let source = from;
    let kind: GraphEdge["kind"] = "next";
    for (const [index, node] of list.entries()) {
      connect(source, node.id, kind, { ...address, index });
      source = addNode(node, loose);
      if (endsPath(node)) kind = "never";
    }
    connect(source, to, kind, { ...address, index: list.length });
  }

  /** Gives the id that the next edge leaves from. */
  function addNode(node: Node, loose: boolean): string {
    const lists = childLists(node);
    const isFolded = lists.length > 0 && (folded?.has(node.id) ?? false);
    nodes.push({ id: node.id, role: "node", node, loose, folded: isFolded });
    if (lists.length === 0 || isFolded) return node.id;
    const join = joinId(node.id);
    for (const { slot, nodes: body } of lists) {
      const start = isLoop(node) ? node.id : laneId(node.id, slot);
      if (!isLoop(node)) {
        nodes.push({ id: start, role: "lane", node, slot });
        connect(node.id, start, slot === "handler" ? "error" : "fork");
      }
      addList(body, { parent: node.id, slot }, start, join, loose);
    }
    nodes.push({ id: join, role: "join", node });
    if (isLoop(node)) connect(join, node.id, "repeat");
    return join;
  }

  addList(workflow.steps, { parent: null }, TRIGGER_ID, END_ID, false);
  nodes.push({ id: END_ID, role: "end" });
  for (const node of workflow.loose) addNode(node, true);
  return { nodes, edges };
}
