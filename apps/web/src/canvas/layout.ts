import { childLists, END_ID, isLoop, joinId, laneId, TRIGGER_ID } from "@heddle/language";
import type { Node, Slot, Workflow } from "@heddle/language";
import type { Box } from "./types";

export const CARD_WIDTH = 288;
export const GAP = 44;
const LOOP_PADDING = 24;
const LANE_GAP = 28;
const LANE_HEIGHT = 24;
const FORK = 36;
const JOIN = 8;
const END = { width: 116, height: 30 };
const LOOSE_GAP = 96;

export const frameId = (loopId: string): string => `${loopId}:frame`;

/** How far something extends on each side of the line that it hangs from. */
type Reach = { left: number; right: number };

export type Sizes = {
  cardHeight(node: Node | null): number;
  laneWidth(block: Node, slot: Slot): number;
  folded: ReadonlySet<string>;
};

/** A box for each node of the graph, and one behind each loop. The main path runs down `x = 0`. */
export function layOut(workflow: Workflow, { cardHeight, laneWidth, folded }: Sizes): Map<string, Box> {
  const boxes = new Map<string, Box>();
  const reaches = new Map<Node, Reach>();
  const openLists = (node: Node): ReturnType<typeof childLists> => (folded.has(node.id) ? [] : childLists(node));

  function listReach(nodes: Node[], width: number): Reach {
    return nodes.map(nodeReach).reduce(widest, { left: width / 2, right: width / 2 });
  }

  function nodeReach(node: Node): Reach {
    if (!reaches.has(node)) reaches.set(node, measure(node));
    return reaches.get(node)!;
  }

  function measure(node: Node): Reach {
    const card = listReach([], CARD_WIDTH);
    const [first] = openLists(node);
    if (!first) return card;
    if (isLoop(node)) {
      const { left, right } = listReach(first.nodes, CARD_WIDTH);
      return { left: left + LOOP_PADDING, right: right + LOOP_PADDING };
    }
    const lanes = lanesOf(node);
    return widest(card, { left: lanes[0]!.left - lanes[0]!.offset, right: lanes.at(-1)!.offset + lanes.at(-1)!.right });
  }

  /** Each lane's distance from the block's own line. A first lane that holds all the steps carries straight on. */
  function lanesOf(block: Node): (Reach & { offset: number })[] {
    const lists = openLists(block);
    let edge = 0;
    const lanes = lists.map(({ slot, nodes }) => {
      const reach = listReach(nodes, laneWidth(block, slot));
      const offset = edge + reach.left;
      edge = offset + reach.right + LANE_GAP;
      return { ...reach, offset };
    });
    const goesStraight = lists.every(({ nodes }, at) => nodes.length > 0 === (at === 0));
    const line = goesStraight ? lanes[0]!.offset : (lanes[0]!.offset + lanes.at(-1)!.offset) / 2;
    return lanes.map((lane) => ({ ...lane, offset: lane.offset - Math.round(line) }));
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
      const { left, right } = nodeReach(node);
      const y = top + height / 2;
      boxes.set(frameId(node.id), { x: centre - left, y, width: left + right, height: end + JOIN / 2 - y });
      return placeBox(joinId(node.id), centre, end, JOIN, JOIN);
    }
    const bottoms = lanesOf(node).map(({ offset }, at) => {
      const { slot, nodes } = lists[at]!;
      const label = placeBox(laneId(node.id, slot), centre + offset, below + FORK, laneWidth(node, slot), LANE_HEIGHT);
      return placeList(nodes, centre + offset, label);
    });
    return placeBox(joinId(node.id), centre, Math.max(...bottoms) + GAP, JOIN, JOIN);
  }

  const start = placeBox(TRIGGER_ID, 0, 0, CARD_WIDTH, cardHeight(null));
  placeBox(END_ID, 0, placeList(workflow.steps, 0, start) + GAP, END.width, END.height);
  const aside = listReach(workflow.steps, CARD_WIDTH).right + LOOSE_GAP + listReach(workflow.loose, 0).left;
  placeList(workflow.loose, aside, -GAP);
  return boxes;
}

function widest(a: Reach, b: Reach): Reach {
  return { left: Math.max(a.left, b.left), right: Math.max(a.right, b.right) };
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
