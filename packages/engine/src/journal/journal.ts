import type { Effect, Json, Node } from "@heddle/language";

/** `unknown` is a write that was sent, and given up on before its outcome was learnt. */
export const ENTRY_STATUSES = [
  "running",
  "waiting",
  "attention",
  "succeeded",
  "failed",
  "skipped",
  "cancelled",
  "unknown",
] as const;
export type EntryStatus = (typeof ENTRY_STATUSES)[number];

/** `call` is a step made by another step. A `note` is only for replay, and is never shown. */
export type EntryKind = Node["kind"] | "call" | "note";

/** One row of a run's journal. Its key is `scope + slot`. */
export type StoredEntry = {
  /** The loop rounds around it, such as `a1.3/b2.0/`. Empty at the top. */
  scope: string;
  /** Its node's id, with a suffix for a note. */
  slot: string;
  nodeId: string;
  kind: EntryKind;
  step: string | null;
  effect?: Effect | null;
  status: EntryStatus;
  startedAt: number;
  endedAt: number | null;
  /** JSON. Kept apart from the status, so that no data can pass for one. */
  data: string;
};

export type Failure = { message: string; nodeId: string; key: string; step?: string };

/** How one attempt ended. After `interrupted`, another attempt can go on at once. */
export type Outcome =
  | { status: "succeeded"; output: Json }
  | { status: "failed"; error: Failure }
  | { status: "waiting"; wakeAt: number | null }
  | { status: "needs_attention"; wakeAt: number | null; error: Failure }
  | { status: "cancelled" | "interrupted" };

/** One attempt's view of a run's history. */
export type Journal = {
  load(scope: string): Promise<StoredEntry[]>;
  /** Stores all of it durably or none of it. It rejects with `FenceLost` once a later attempt has begun. */
  commit(entries: StoredEntry[], outcome?: Outcome): Promise<void>;
};

export class FenceLost extends Error {
  override readonly name = "FenceLost";

  constructor() {
    super("A later attempt has taken over this run.");
  }
}

/** What a person says about a write whose outcome is unknown. */
export type Settlement = { action: "retry" | "skip" | "done" | "fail"; output?: Json; by: string };

/** Holds values that must be encrypted at rest. */
export const SECRETS_SCOPE = "secrets/";

export const roundScope = (loopKey: string, index: number): string => `${loopKey}.${index}/`;
export const callsScope = (stepKey: string): string => `${stepKey}.calls/`;
export const settlementsScope = (stepKey: string): string => `${stepKey}.settlements/`;

export function splitKey(key: string): { scope: string; slot: string } {
  const at = key.lastIndexOf("/") + 1;
  return { scope: key.slice(0, at), slot: key.slice(at) };
}
