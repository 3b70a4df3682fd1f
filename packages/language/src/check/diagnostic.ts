import type { Edit } from "../edits/edit.ts";
import type { Expression } from "../tree/expression.ts";

export type DiagnosticCode =
  | "syntax"
  | "unsupported-syntax"
  | "too-large"
  | "unknown-step"
  | "missing-input"
  | "unknown-input"
  | "type-mismatch"
  | "invalid-value"
  | "unknown-name"
  | "unknown-field"
  | "unreachable"
  | "unresolved"
  | "race"
  | "maybe-empty"
  | "missing-trigger"
  | "missing-connection"
  | "test-failed";

export type Repair = { title: string; edits: Edit[] };

export type Diagnostic = {
  code: DiagnosticCode;
  severity: "error" | "warning";
  /** What is wrong, and what to do next. */
  message: string;
  /** The id of the node that it is about, or `trigger`. */
  nodeId?: string;
  /** That node's catalog name. */
  step?: string;
  /** The dotted path of the input: `fields.Amount`. */
  input?: string;
  /** From 1, when the source was code. */
  line?: number;
  column?: number;
  endLine?: number;
  endColumn?: number;
  /** Near matches, best first. */
  suggestions?: string[];
  /** Offered only when it is certain. */
  fix?: Repair;
  /** With the `interactive` option: a repair for each suggestion, when none is certain. */
  choices?: Repair[];
  /** With the `interactive` option: the value that may be empty. */
  subject?: Expression;
};
