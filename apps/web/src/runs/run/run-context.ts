import type { Catalog, Node } from "@heddle/language";
import { createContext, use } from "react";
import type { OperationOutput } from "@/api";

export type Run = OperationOutput<"runs.get">;
export type Entry = OperationOutput<"runs.entries">["entries"][number];

export type RunView = {
  run: Run;
  catalog: Catalog;
  nodes: ReadonlyMap<string, Node>;
  /** The key of the entry that is open. The loops around it open too, each at the round that holds it. */
  focusKey: string | null;
  focus(entry: { key: string; nodeId: string } | null): void;
};

export const RunContext = createContext<RunView | null>(null);

export function useRunView(): RunView {
  return use(RunContext)!;
}

/** The round of this loop that a key lies in: `loop.3/step` is in round 3 of `loop`. */
export function roundIn(loopKey: string, key: string | null | undefined): number | undefined {
  const round = key?.startsWith(`${loopKey}.`) ? parseInt(key.slice(loopKey.length + 1)) : NaN;
  return Number.isNaN(round) ? undefined : round;
}

export function holds(entryKey: string, key: string | null): boolean {
  return key === entryKey || !!key?.startsWith(`${entryKey}.`);
}
