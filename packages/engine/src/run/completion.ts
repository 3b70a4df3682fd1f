import type { Value } from "@heddle/language/evaluate/value";
import type { Failure } from "../journal/journal.ts";

/** How a statement ended. Nothing but `failed` can be caught, which is why none of these is thrown. */
export type Completion =
  | { kind: "done" | "break" | "continue" }
  | { kind: "return"; value: Value }
  | { kind: "failed"; failure: Failure }
  /** The whole run is suspending, until a time or a nudge. */
  | { kind: "blocked" }
  /** The run was cancelled or handed on, or a sibling failed. */
  | { kind: "aborted" };

export const DONE: Completion = { kind: "done" };
export const BLOCKED: Completion = { kind: "blocked" };
export const ABORTED: Completion = { kind: "aborted" };

export function isUnfinished(completion: Completion): boolean {
  return completion.kind === "blocked" || completion.kind === "aborted";
}
