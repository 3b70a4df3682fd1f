/**
 * What a failure says about the outside world, which decides whether the step may be tried again.
 * - `refused`: the service said no, and would say it again.
 * - `not-applied`: it provably did nothing, and may work later (connection refused, 429).
 * - `unknown`: it may have happened (time-out, 5xx, a dropped connection).
 */
export type Outcome = "refused" | "not-applied" | "unknown";

export class StepError extends Error {
  override readonly name = "StepError";
  readonly outcome: Outcome;
  readonly retryAfterMs: number | undefined;
  /** The service rejected the credential, so a refresh may help. */
  readonly unauthorized: boolean;

  constructor(
    outcome: Outcome,
    message: string,
    details: { retryAfterMs?: number; unauthorized?: boolean; cause?: unknown } = {},
  ) {
    super(message, { cause: details.cause });
    this.outcome = outcome;
    this.retryAfterMs = details.retryAfterMs;
    this.unauthorized = details.unauthorized ?? false;
  }
}
