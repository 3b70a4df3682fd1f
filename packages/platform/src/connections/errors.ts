import { StepError } from "@heddle/connectors";
import { OperationError } from "../operations/error.ts";

/** A service's failure, for a caller of the API. `passing` is the code for one that may go away by itself. */
export function asOperationError(error: unknown, passing: "unavailable" | "unprocessable" = "unprocessable"): unknown {
  if (!(error instanceof StepError)) return error;
  return new OperationError(error.outcome === "refused" ? "unprocessable" : passing, error.message);
}
