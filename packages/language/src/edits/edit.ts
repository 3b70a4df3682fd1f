import type { Expression } from "../tree/expression.ts";
import type { Node, Workflow } from "../tree/workflow.ts";

/** One of a block's lists of nodes. A number is an `if`'s branch or a `parallel`'s lane. */
export type Slot = "body" | "otherwise" | "handler" | number;

/** `parent: null` is the workflow's own steps. An index counts the list as it is before the edit. */
export type Place =
  | { after: string }
  | { before: string }
  | { parent: string; slot: Slot; index: number }
  | { parent: null; index: number; loose?: true };

export type Edit =
  | { op: "insert"; at: Place; nodes: Node[] }
  /** Sets one input of a step or of the trigger; `null` removes it. */
  | { op: "update"; id: string; input: string[]; value: Expression | null }
  /** Replaces a node, keeping its id and place. */
  | { op: "update"; id: string; node: Node }
  /** Sets the workflow's own fields; `null` removes one. */
  | { op: "update"; workflow: { [Key in WorkflowField]?: Workflow[Key] | null } }
  | { op: "move"; ids: string[]; to: Place }
  /** Puts adjacent siblings into the block's first list. */
  | { op: "wrap"; ids: string[]; block: Node }
  | { op: "remove"; ids: string[] }
  /**
   * Changes the name that a node declares (the trigger's is the event), and every reference to it.
   * `part` picks another of its names: an `each`'s item or index, or a `parallel`'s lane by position.
   */
  | { op: "rename"; id: string; name: string; part?: "item" | "index" | number };

export type EditResult =
  | { ok: true; workflow: Workflow; undo: Edit[] }
  /** `index` is the position of the edit that could not be made. */
  | { ok: false; error: string; index: number };

type WorkflowField = "name" | "description" | "trigger" | "eventName" | "oneAtATime" | "tests";
