import { childLists, END_ID, isLoop, joinId, laneId, TRIGGER_ID } from "@heddle/language";
import type { Node, Slot, Workflow } from "@heddle/language";
import type { Box } from "./types";

export const CARD_WIDTH = 288;
export const GAP = 44;
export const LOOP_PADDING = 24;
const LANE_GAP = 28;
const LANE_HEIGHT = 24;
const FORK = 36;
const JOIN = 8;
const END = { width: 116, height: 30 };
const LOOSE_GAP = 96;

export const frameId = (loopId: string): string => `${loopId}:frame`;

export type Sizes = {
  cardHeight(node: Node | null): number;
  laneWidth(block: Node, slot: Slot): number;
  folded: ReadonlySet<string>;
};

/** A box for each node of the graph, and one behind each loop. The main path runs down `x = 0`. */
export function layOut(workflow: Workflow, { cardHeight, laneWidth, folded }: Sizes): Map<string, Box> {
  const boxes = new Map<string, Box>();
  const widths = new Map<Node, number>();
  const openLists = (node: Node): ReturnType<typeof childLists> => (folded.has(node.id) ? [] : childLists(node));

  function laneWidths(block: Node): number[] {
    return openLists(block).map(({ slot, nodes }) => Math.max(laneWidth(block, slot), listWidth(nodes)));
  }

  function listWidth(nodes: Node[]): number {
    return nodes.reduce((widest, node) => Math.max(widest, nodeWidth(node)), 0);
  }

  function nodeWidth(node: Node): number {
    let width = widths.get(node);
    if (width === undefined) {
      const body = isLoop(node) ? openLists(node)[0] : undefined;
      width = body
        ? Math.max(CARD_WIDTH, listWidth(body.nodes)) + 2 * LOOP_PADDING
        : Math.max(CARD_WIDTH, span(laneWidths(node)));
      widths.set(node, width);
    }
    return width;
  }

  /** Each `place` function gives the bottom of what it placed. */
  function placeBox(id: string, centre: number, top: number, width: number, height: number): number {
    boxes.set(id, { x: centre - width / 2, y: top, width, height });
    return top + height;
  }

  function placeList(nodes: Node[], centre: number, above: number): number {
    return nodes.reduce((bottom, node) => placeNode(node, centre, bottom + GAP), above);
  }

  function placeNode(node: Node, centre: number, top: number): number {
    const height = cardHeight(node);
    const below = placeBox(node.id, centre, top, CARD_WIDTH, height);
    const lists = openLists(node);
    if (!lists[0]) return below;
    if (isLoop(node)) {
      const end = placeList(lists[0].nodes, centre, below) + GAP;
      placeBox(frameId(node.id), centre, top + height / 2, nodeWidth(node), end + JOIN / 2 - top - height / 2);
      return placeBox(joinId(node.id), centre, end, JOIN, JOIN);
    }
    const lanes = laneWidths(node);
    let left = centre - span(lanes) / 2;
    let bottom = below;
    lists.forEach(({ slot, nodes }, at) => {
      const middle = left + lanes[at]! / 2;
      const label = placeBox(laneId(node.id, slot), middle, below + FORK, laneWidth(node, slot), LANE_HEIGHT);
      bottom = Math.max(bottom, placeList(nodes, middle, label));
      left += lanes[at]! + LANE_GAP;
    });
    return placeBox(joinId(node.id), centre, bottom + GAP, JOIN, JOIN);
  }

  const start = placeBox(TRIGGER_ID, 0, 0, CARD_WIDTH, cardHeight(null));
  placeBox(END_ID, 0, placeList(workflow.steps, 0, start) + GAP, END.width, END.height);
  const aside = Math.max(CARD_WIDTH, listWidth(workflow.steps)) / 2 + LOOSE_GAP + listWidth(workflow.loose) / 2;
  placeList(workflow.loose, aside, -GAP);
  return boxes;
}

function span(lanes: number[]): number {
  return lanes.reduce((total, width) => total + width + LANE_GAP, -LANE_GAP);
}

export function boundsOf(boxes: Iterable<Box>): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}
