import type { Node, Place } from "@heddle/language";

export type NodeState = "succeeded" | "failed" | "running" | "waiting" | "attention" | "skipped" | "cancelled";
/** `branches` are those that an `if` took, with -1 for "otherwise". */
export type NodeStatus = { state: NodeState; note?: string; branches?: number[] };
export type NodeProblem = { severity: "error" | "warning"; message: string };
export type DiffMark = "added" | "removed" | "changed" | "moved";

export type Point = { x: number; y: number };
export type Box = Point & { width: number; height: number };

/** What is being carried to a place: a new node from the palette, or nodes that are already there. */
export type Cargo = { node: Node } | { ids: string[] };

export type CanvasEditing = {
  /** The point is where on the screen it was asked for. */
  onAdd(place: Place, point: Point): void;
  onAddTrigger(point: Point): void;
  onDrop(cargo: Cargo, place: Place): void;
  onSelectMany(ids: string[]): void;
  onMenu(point: Point): void;
  whyNot(cargo: Cargo, place: Place): string | undefined;
};

export type SelectMode = "only" | "toggle" | "extend";
