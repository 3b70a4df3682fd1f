import type { Diagnostic } from "@heddle/language";
import { OperationError } from "../operations/error.ts";

const SHOWN_IN_MESSAGE = 3;

export function hasErrors(diagnostics: Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}

/** The message stands alone for a caller that shows nothing else; `details` holds every diagnostic. */
export function refuseWith(outcome: string, diagnostics: Diagnostic[], more?: Record<string, unknown>): OperationError {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const shown = errors
    .slice(0, SHOWN_IN_MESSAGE)
    .map(({ line, message }) => (line ? `Line ${line}: ${message}` : message));
  if (errors.length > shown.length) shown.push(`There are ${errors.length - shown.length} more.`);
  return new OperationError("unprocessable", [outcome, ...shown].join(" "), { diagnostics, ...more });
}
