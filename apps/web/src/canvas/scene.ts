import { childLists, describeSlot, END_ID, toGraph, TRIGGER_ID, walkNodes } from "@heddle/language";
import type { Catalog, Graph, GraphNode, Node, Slot, Workflow } from "@heddle/language";
import { ancestorsOf } from "@heddle/language/edits/positions";
import { CARD_WIDTH, layOut } from "./layout";
import { lookOf, lookOfTrigger } from "./node-look";
import type { Box, NodeStatus } from "./types";

/** The graph and where its nodes are. */
export type Scene = Graph & { boxes: Map<string, Box>; byId: Map<string, GraphNode> };

// Sizes come from the length of the text, so that nothing has to be drawn before it can be placed.
const CHARACTERS_IN_A_LINE = 30;
const CARD_BASE = 39;
const LINE_HEIGHT = 17;
const LANE_CHARACTER_WIDTH = 6.8;

export const linesIn = (cardHeight: number): number => (cardHeight - CARD_BASE) / LINE_HEIGHT;

export function buildScene(workflow: Workflow, catalog: Catalog, folded: ReadonlySet<string>): Scene {
  const graph = toGraph(workflow, { folded });
  const boxes = layOut(workflow, {
    folded,
    cardHeight(node: Node | null): number {
      const { text } = node ? lookOf(node, catalog) : lookOfTrigger(workflow.trigger, catalog);
      return CARD_BASE + LINE_HEIGHT * Math.min(3, Math.ceil(text.length / CHARACTERS_IN_A_LINE));
    },
    laneWidth(block: Node, slot: Slot): number {
      return Math.min(CARD_WIDTH, 2 * Math.ceil((describeSlot(block, slot).length * LANE_CHARACTER_WIDTH) / 2) + 36);
    },
  });
  return { ...graph, boxes, byId: new Map(graph.nodes.map((node) => [node.id, node])) };
}

/** The ids of the graph's nodes that a run passed, given the statuses of those that record one. */
export function pathOfRun(workflow: Workflow, scene: Scene, statuses: Record<string, NodeStatus>): Set<string> {
  const reached = new Set([TRIGGER_ID]);
  for (const id of Object.keys(statuses)) {
    reached.add(id);
    for (const block of ancestorsOf(workflow, id)) reached.add(block.id);
  }
  const stopped = (id: string): boolean => !["succeeded", "skipped", undefined].includes(statuses[id]?.state);
  const entered = (nodes: Node[]): boolean => walkNodes(nodes).some(({ id }) => id in statuses);

  // Edges come in reading order, so each source is settled before its edges are.
  for (const { source, target, kind } of scene.edges) {
    const next = scene.byId.get(target)!;
    if (!reached.has(source) || kind === "never" || kind === "repeat") continue;
    if (next.role === "lane") {
      const { nodes } = childLists(next.node).find(({ slot }) => slot === next.slot)!;
      const taken = statuses[source]?.branches?.some((branch) => (branch < 0 ? "otherwise" : branch) === next.slot);
      if (taken || next.node.kind === "parallel" || next.slot === "body" || entered(nodes)) reached.add(target);
    } else if (!stopped(source)) {
      const from = scene.byId.get(source)!;
      const entersLoop = from.role === "node" && !from.folded && childLists(from.node).length > 0;
      const recordsNothing = next.role !== "node" || next.node.kind !== "step";
      if (recordsNothing && (!entersLoop || next.role === "join")) reached.add(target);
    }
  }
  if (Object.keys(statuses).some((id) => statuses[id]!.state !== "failed" && stopped(id))) reached.delete(END_ID);
  return reached;
}
