import { findStep } from "../../catalog/find.ts";
import type { Context } from "../context.ts";
import { explainUnknownStep } from "./unknown-step.ts";

/** A result that is scripted for a misspelt step would be passed over, and the test would prove nothing. */
export function checkSavedTests(context: Context): void {
  for (const test of context.workflow.tests) {
    const steps = new Set([...Object.keys(test.results ?? {}), ...(test.expect.calls ?? []).map(({ step }) => step)]);
    for (const step of steps) {
      if (
        findStep(context.catalog, step) ||
        context.isFull() ||
        context.diagnostics.some((earlier) => earlier.step === step)
      )
        continue;
      const { message, suggestions } = explainUnknownStep(context.catalog, step);
      const diagnostic = context.report({
        code: "unknown-step",
        at: test,
        message: `In the test "${test.name}": ${message}`,
        suggestions,
      })!;
      delete diagnostic.nodeId;
      delete diagnostic.step;
    }
  }
}
