// What the engine and the connectors agree on, though neither imports the other.
import type { Json, JsonObject } from "../values/json.ts";
import type { Catalog } from "./catalog.ts";

/** What the engine gives one attempt of a step. */
export type StepContext = {
  /** Aborts at the step's time-out, and on cancellation. */
  signal: AbortSignal;
  /** The same for every attempt of this step in this run. */
  idempotencyKey: string;
  /** When the first attempt began, in epoch milliseconds: where `reconcile` starts looking. */
  startedAt: number;
  /** What this step's last `Pending` held. */
  progress: Json | undefined;
  /** The one that the run's version was checked against. */
  catalog: Catalog;
  /** Runs another catalog step, journaled under this one. Calls must come in the same order on a replay. */
  call(step: string, input: JsonObject, options?: { readOnly?: boolean }): Promise<Json>;
  /** Computes a value once, and gives the recorded one on a replay. */
  remember<Value extends Json>(key: string, compute: () => Promise<Value>): Promise<Value>;
};

/** Whether a write whose outcome was lost did happen. */
export type Reconciled<Output = Json> = { state: "done"; output: Output } | { state: "absent" } | { state: "unknown" };
