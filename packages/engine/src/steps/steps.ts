import type { Effect, Json, JsonObject } from "@heddle/language";
import type { Reconciled, StepContext } from "@heddle/language/catalog/step-context";

export type { StepContext };

export type StepCall = {
  /** The catalog's name. */
  step: string;
  input: JsonObject;
  connection: string | undefined;
  effect: Effect;
  nodeId: string;
  /** Its key in the journal. */
  key: string;
};

/** With `progress`, the step is run again later. `unsent` says that it has only been waiting for its turn to send. */
type StepReply = { output: Json } | { progress: Json; afterMs: number; unsent?: boolean };

/** An approval or a sub-workflow: something that is asked for once, and answered from elsewhere. */
export type Question = StepCall & {
  /** When the answer is "timed out". */
  until: number | undefined;
  /** The run's count of resumes when it was asked. After a resume, one that failed or was withdrawn is asked again. */
  resumes: number;
};

export type Answer =
  | { state: "pending"; reference: string }
  | { state: "done"; output: Json; reference?: string; secrets?: string[] }
  | { state: "failed"; message: string; reference?: string };

/**
 * The outside world. `run` and `reconcile` report a step's failure by rejecting with a `StepFailure`.
 * Any other rejection is the platform's own fault: it ends the attempt, and no `catch` sees it.
 */
export type Steps = {
  run(call: StepCall, context: StepContext): Promise<StepReply>;
  canReconcile(call: StepCall): boolean;
  reconcile(call: StepCall, context: StepContext): Promise<Reconciled>;
  /** Asks the first time, and afterwards only looks for the answer. A nudge says that there may be one. */
  ask(question: Question): Promise<Answer>;
  withdraw(question: Question): Promise<void>;
  /** Told once of each step, as it first begins. */
  onBegin?(call: StepCall): void;
};

/** The shape of the connectors' `StepError`, by which the engine knows one. */
export class StepFailure extends Error {
  override readonly name = "StepError";
  readonly outcome: "refused" | "not-applied" | "unknown";
  readonly retryAfterMs: number | undefined;

  constructor(outcome: StepFailure["outcome"], message: string, retryAfterMs?: number) {
    super(message);
    this.outcome = outcome;
    this.retryAfterMs = retryAfterMs;
  }
}

export function isStepFailure(error: unknown): error is StepFailure {
  return error instanceof Error && error.name === "StepError" && "outcome" in error;
}
