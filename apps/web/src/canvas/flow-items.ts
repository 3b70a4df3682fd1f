import { type Catalog, childLists, describeSlot, END_ID, isLoop, walkNodes } from "@heddle/language";
import type { GraphEdge, GraphNode, Place, Workflow } from "@heddle/language";
import { sameData } from "@heddle/language/edits/same";
import { type Edge, type Node as FlowNode, type NodeHandle, Position } from "@xyflow/react";
import { edgePath, slotPoint } from "./edge-path";
import { frameId } from "./layout";
import { type Look, lookOf, lookOfTrigger } from "./node-look";
import type { Scene } from "./scene";
import type { Box, DiffMark, NodeProblem, NodeStatus, Point } from "./types";

export type CardData = {
  look: Look;
  selected: boolean;
  dimmed: boolean;
  loose?: boolean;
  vacant?: boolean;
  /** For a block: how many nodes folding has hidden, or `null` while it is open. */
  hidden?: number | null;
  status?: NodeStatus;
  problem?: NodeProblem;
  mark?: DiffMark;
};
export type LaneData = { text: string; blockId: string; danger: boolean; selected: boolean; dimmed: boolean };
export type EndData = { place: Place; isReachable: boolean };
export type EdgeData = {
  path: string;
  kind: GraphEdge["kind"];
  lit: boolean;
  add?: { place: Place; point: Point; label: string };
};

export type Decoration = {
  selection: ReadonlySet<string>;
  statuses?: Record<string, NodeStatus>;
  /** Set when a run is shown. */
  reached?: ReadonlySet<string>;
  problems?: ReadonlyMap<string, NodeProblem>;
  marks?: ReadonlyMap<string, DiffMark>;
};

// Declared up front, so that React Flow need not draw a node that is out of view to find them.
const HANDLES: NodeHandle[] = [
  { type: "source", position: Position.Bottom, x: 0, y: 0 },
  { type: "target", position: Position.Top, x: 0, y: 0 },
];

export function toFlowNodes(workflow: Workflow, catalog: Catalog, scene: Scene, decoration: Decoration): FlowNode[] {
  const { selection, statuses, reached, problems, marks } = decoration;

  function dataOf(item: GraphNode): [type: string, data: CardData | LaneData | EndData | { dimmed: boolean }] {
    const { id } = item;
    const dimmed = reached !== undefined && !reached.has(id);
    const selected = selection.has(id);
    const card = { selected, dimmed, status: statuses?.[id], problem: problems?.get(id), mark: marks?.get(id) };
    switch (item.role) {
      case "trigger":
        return ["card", { ...card, look: lookOfTrigger(workflow.trigger, catalog), vacant: !workflow.trigger }];
      case "node": {
        const { node, loose, folded } = item;
        const inside = folded ? [...walkNodes([node])] : [];
        const hidden = folded ? inside.length - 1 : childLists(node).length > 0 ? null : undefined;
        card.problem ??= inside.map((inner) => problems?.get(inner.id)).find(Boolean);
        if (inside.some((inner) => marks?.has(inner.id))) card.mark ??= "changed";
        return ["card", { ...card, look: lookOf(node, catalog), loose, hidden }];
      }
      case "lane": {
        const text = describeSlot(item.node, item.slot);
        return ["lane", { text, blockId: item.node.id, danger: item.slot === "handler", selected, dimmed }];
      }
      case "join":
        return ["join", { dimmed }];
      case "end": {
        const isReachable = scene.edges.some(({ target, kind }) => target === id && kind !== "never");
        return ["end", { place: { parent: null, index: workflow.steps.length }, isReachable }];
      }
    }
  }

  return scene.nodes.flatMap((item) => {
    const node = flowNode(item.id, ...dataOf(item), scene.boxes.get(item.id)!);
    if (item.role !== "node" || item.folded || !isLoop(item.node)) return node;
    const frame = frameId(item.id);
    return [{ ...flowNode(frame, "frame", {}, scene.boxes.get(frame)!), zIndex: -1 }, node];
  });
}

function flowNode(id: string, type: string, data: Record<string, unknown>, { x, y, width, height }: Box): FlowNode {
  return { id, type, data, position: { x, y }, width, height, measured: { width, height }, handles: HANDLES };
}

export function toFlowEdges(catalog: Catalog, scene: Scene, reached?: ReadonlySet<string>): Edge[] {
  return scene.edges.flatMap((edge) => {
    const { id, source, target, kind, place } = edge;
    const { role } = scene.byId.get(target)!;
    if (kind === "never" && role !== "node") return [];
    const lit = reached?.has(id) ?? false;
    const data: EdgeData = { path: edgePath(edge, scene.boxes, role === "join"), kind, lit };
    if (place && target !== END_ID) {
      data.add = { place, point: slotPoint(edge, scene.boxes), label: addLabel(scene.byId.get(source)!, catalog) };
    }
    return {
      id,
      source,
      target,
      type: "line",
      data,
      zIndex: lit ? 0 : -1,
      ariaRole: "presentation",
      ariaLabel: null as never,
    };
  });
}

function addLabel(source: GraphNode, catalog: Catalog): string {
  if (source.role === "lane") return `Add a step under “${describeSlot(source.node, source.slot)}”`;
  if (source.role !== "node" && source.role !== "join") return "Add a step after the trigger";
  const inside = source.role === "node" && isLoop(source.node) && !source.folded;
  return `Add a step ${inside ? "inside" : "after"} “${lookOf(source.node, catalog).text}”`;
}

/** Gives back the earlier object for each item that has not changed, so that React Flow leaves it alone. */
export function createReuser<Item extends { id: string }>(): (items: Item[]) => Item[] {
  let previous = new Map<string, Item>();
  return (items) => {
    const reused = items.map((item) => (sameData(previous.get(item.id), item) ? previous.get(item.id)! : item));
    previous = new Map(reused.map((item) => [item.id, item]));
    return reused;
  };
}
