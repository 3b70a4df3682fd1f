import { describeSlot, toGraph } from "@heddle/language";
import type { Catalog, Graph, GraphNode, Node, Slot, Workflow } from "@heddle/language";
import { CARD_WIDTH, layOut } from "./layout";
import { lookOf, lookOfTrigger } from "./node-look";
import type { Box } from "./types";

/** The graph and where its nodes are. */
export type Scene = Graph & { boxes: Map<string, Box>; byId: Map<string, GraphNode> };

// Sizes come from the length of the text, so that nothing has to be drawn before it can be placed.
const CHARACTERS_IN_A_LINE = 30;
const MOST_LINES = 5;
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
      return CARD_BASE + LINE_HEIGHT * Math.min(MOST_LINES, Math.ceil(text.length / CHARACTERS_IN_A_LINE));
    },
    laneWidth(block: Node, slot: Slot): number {
      return Math.min(CARD_WIDTH, 2 * Math.ceil((describeSlot(block, slot).length * LANE_CHARACTER_WIDTH) / 2) + 36);
    },
  });
  return { ...graph, boxes, byId: new Map(graph.nodes.map((node) => [node.id, node])) };
}
