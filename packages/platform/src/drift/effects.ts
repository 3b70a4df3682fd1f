import type { Effect, StepEntry } from "@heddle/language";

const RISK: Effect[] = ["read", "idempotent", "write"];

/** A run decides whether a step is safe to repeat from the catalog that it was published with. */
export function effectProblem(published: StepEntry | undefined, now: StepEntry | undefined): string | undefined {
  if (!published || !now || RISK.indexOf(now.effect) <= RISK.indexOf(published.effect)) return undefined;
  return `“${published.title}” now makes changes that it did not make when this was published. Check the step, and publish again.`;
}
