import type { GraphEdge } from "@heddle/language";
import { frameId, GAP } from "./layout";
import type { Box, Point } from "./types";

const RADIUS = 12;

export function bottomOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height };
}

/** Where an edge's add button sits, and where a dragged step lands on it. */
export function slotPoint(edge: GraphEdge, boxes: ReadonlyMap<string, Box>): Point {
  const { x, y } = bottomOf(boxes.get(edge.source)!);
  return { x, y: y + GAP / 2 };
}

export function edgePath(edge: GraphEdge, boxes: ReadonlyMap<string, Box>, toJoin: boolean): string {
  const from = bottomOf(boxes.get(edge.source)!);
  const target = boxes.get(edge.target)!;
  const to = { x: target.x + target.width / 2, y: target.y };
  if (edge.kind === "repeat") {
    const { x, y, height } = boxes.get(frameId(edge.target))!;
    const corners = [
      { x: from.x, y: y + height },
      { x, y: y + height },
      { x, y },
      { x: target.x, y },
    ];
    return `${rounded(corners)}m-6 -4l6 4l-6 4`;
  }
  if (Math.abs(from.x - to.x) < 1) return `M${from.x} ${from.y}V${to.y}`;
  if (toJoin) {
    const level = to.y + target.height / 2;
    return rounded([from, { x: from.x, y: level }, { x: to.x, y: level }]);
  }
  const level = (from.y + to.y) / 2;
  return rounded([from, { x: from.x, y: level }, { x: to.x, y: level }, to]);
}

/** A line through points that differ in one direction at a time, with round corners. */
function rounded(points: Point[]): string {
  const toward = (corner: Point, other: Point): string => {
    const reach = (distance: number): number => Math.sign(distance) * Math.min(RADIUS, Math.abs(distance));
    return `${corner.x + reach(other.x - corner.x)} ${corner.y + reach(other.y - corner.y)}`;
  };
  const commands = points.map((point, at) => {
    const [previous, next] = [points[at - 1], points[at + 1]];
    if (!previous || !next) return `${previous ? "L" : "M"}${point.x} ${point.y}`;
    return `L${toward(point, previous)}Q${point.x} ${point.y} ${toward(point, next)}`;
  });
  return commands.join("");
}
