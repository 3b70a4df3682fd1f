import type { CaseSpec } from "../cases/case.ts";
import type { Outcome } from "../run/outcome.ts";

/** What is wrong: nothing for a pass, and `null` when the scorer does not apply to this trial. */
export type Scorer = (outcome: Outcome, spec: CaseSpec) => string[] | null;
