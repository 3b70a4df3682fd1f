import type { Effect, Json } from "@heddle/language";
import type { Value } from "@heddle/language/evaluate/value";
import { parseJson, stringifyJson } from "@heddle/language/values/json";
import type { StepState } from "../steps/step-record.ts";
import type { EntryKind, EntryStatus, Failure, StoredEntry } from "./journal.ts";
import { unpack } from "./pack.ts";
import { maskTokens } from "./secrets.ts";

/** An entry as people see it, with its secrets masked. Times are ISO. */
export type EntryView = {
  key: string;
  scope: string;
  nodeId: string;
  kind: Exclude<EntryKind, "note">;
  step: string | null;
  effect: Effect | null;
  status: EntryStatus;
  /** The index in each loop around it, outermost first. */
  round: number[];
  startedAt: string;
  endedAt: string | null;
  input: Json;
  output: Json;
  /** The value was too large to keep a copy of. */
  omitted: boolean;
  error: string | null;
  attempts: { startedAt: string; endedAt: string | null; error: string | null }[];
  /** When a wait, a retry or an approval is due. */
  until: string | null;
  /** Which branch an `if` took: -1 for `else`. */
  branch: number | null;
  /** How many rounds a loop has begun, and how many its list has. */
  rounds: number | null;
  total: number | null;
  /** Whether it made calls of its own. */
  hasCalls: boolean;
  /** The approval or the sub-workflow's run that it waits for. */
  reference: string | null;
  settledBy: string | null;
};

type Shown = Partial<StepState> & {
  omitted?: true;
  failure?: Failure;
  branch?: number;
  rounds?: number;
  total?: number;
};

const iso = (time: number | null | undefined): string | null => (time == null ? null : new Date(time).toISOString());

/** A value as JSON gives it back: without `undefined` or `NaN`. */
export function toPlainJson(value: Value): Json {
  return parseJson(stringifyJson(value));
}

export function viewEntry(entry: StoredEntry): EntryView {
  const data = parseJson(maskTokens(entry.data)) as Shown;
  return {
    key: entry.scope + entry.slot,
    scope: entry.scope,
    nodeId: entry.nodeId,
    kind: entry.kind as EntryView["kind"],
    step: entry.step,
    effect: entry.effect ?? null,
    status: entry.status,
    round: Array.from(entry.scope.matchAll(/\.(\d+)\//g), ([, index]) => Number(index)),
    startedAt: iso(entry.startedAt)!,
    endedAt: iso(entry.endedAt),
    input: data.input ?? null,
    output: toPlainJson(unpack(data.maskedOutput ?? data.output)),
    omitted: data.omitted ?? false,
    error: data.error ?? data.failure?.message ?? null,
    attempts: (data.attempts ?? []).map(({ startedAt, endedAt, error }) => ({
      startedAt: iso(startedAt)!,
      endedAt: iso(endedAt),
      error: error ?? null,
    })),
    until: entry.status === "waiting" ? iso(data.until) : null,
    branch: data.branch ?? null,
    rounds: data.rounds ?? null,
    total: data.total ?? null,
    hasCalls: data.hasCalls ?? false,
    reference: data.reference ?? null,
    settledBy: data.settledBy ?? null,
  };
}
