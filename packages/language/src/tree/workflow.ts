import type { JsonSchema } from "../catalog/schema.ts";
import type { Json, JsonObject } from "../values/json.ts";
import type { Expression, ObjectExpression } from "./expression.ts";

export const FORMAT_VERSION = 1;

/** The id by which diagnostics, edits and the canvas refer to the trigger. */
export const TRIGGER_ID = "trigger";

/** The stored form of a workflow. It is never mutated: an edit shares the nodes that it did not touch. */
export type Workflow = {
  format: typeof FORMAT_VERSION;
  name: string;
  description?: string;
  trigger: Trigger | null;
  /** What `run` calls the event, when that is not `trigger`. */
  eventName?: string;
  /** Runs whose event gives the same key go one at a time. Printed as `oneAtATime: (trigger) => key`. */
  oneAtATime?: Expression;
  steps: Node[];
  /** Left unconnected on the canvas. These belong to the draft, not to the code. */
  loose: Node[];
  tests: WorkflowTest[];
};

/** `name` is the catalog's: `webhook`, or `salesforce.recordChanged`. */
export type Trigger = { name: string; input: ObjectExpression; connection?: string };

export type Node =
  | StepNode
  | ValueNode
  | AssignNode
  | IfNode
  | ForNode
  | WhileNode
  | EachNode
  | ParallelNode
  | TryNode
  | ReturnNode
  | ThrowNode
  | JumpNode;

type NodeBase = {
  /** Letters and digits, unique in the workflow. It outlives renames and moves, and keys the journal. */
  id: string;
  /** The comment above it. */
  title?: string;
  /** The numbered requirements that it serves. Printed as `// @for 1, 2`. */
  serves?: number[];
};

export type StepNode = NodeBase & {
  kind: "step";
  name?: string;
  /** The catalog's name, such as `slack.postMessage`. */
  step: string;
  input: ObjectExpression;
  options?: StepOptions;
};

export type StepOptions = {
  /** `attempts` counts the first try; `false` is one attempt. `delay` is the first pause, which then doubles. */
  retry?: false | { attempts: number; delay?: string };
  timeout?: string;
  connection?: string;
};

/** `const`, or `let` when it is `variable`. `type` is the annotation. */
export type ValueNode = NodeBase & {
  kind: "value";
  name: string;
  value: Expression;
  variable?: true;
  type?: JsonSchema;
};
export type AssignNode = NodeBase & { kind: "assign"; name: string; value: Expression };
/** `branches` holds the `if` and each `else if`. */
export type IfNode = NodeBase & { kind: "if"; branches: { condition: Expression; body: Node[] }[]; otherwise: Node[] };
export type ForNode = NodeBase & { kind: "for"; item: string; list: Expression; body: Node[] };
export type WhileNode = NodeBase & { kind: "while"; condition: Expression; limit?: number; body: Node[] };
export type EachNode = NodeBase & {
  kind: "each";
  name?: string;
  item: string;
  index?: string;
  list: Expression;
  concurrency?: number;
  body: Node[];
};
export type ParallelNode = NodeBase & { kind: "parallel"; name?: string; lanes: { name: string; body: Node[] }[] };
export type TryNode = NodeBase & { kind: "try"; body: Node[]; error?: string; handler: Node[] };
export type ReturnNode = NodeBase & { kind: "return"; value?: Expression };
export type ThrowNode = NodeBase & { kind: "throw"; message: Expression };
export type JumpNode = NodeBase & { kind: "break" | "continue" };

export type ScriptedResult = { output: Json } | { error: string };
/** By catalog name: one result for every call, or one for each call in turn. */
export type ScriptedResults = Record<string, ScriptedResult | ScriptedResult[]>;

/** A saved example. Every one must pass for the workflow to be published. */
export type WorkflowTest = {
  name: string;
  trigger: Json;
  results?: ScriptedResults;
  /** The virtual clock's start, as an ISO time. */
  now?: string;
  expect: {
    /** `succeeded` unless given. */
    status?: "succeeded" | "failed";
    output?: Json;
    /**
     * Each must match a different call. `input` is a subset of the call's; `mentions` are texts found
     * anywhere in it. Any write that is not listed fails the test, so `[]` says that nothing happens.
     */
    calls?: { step: string; input?: JsonObject; mentions?: string[] }[];
  };
};
