import type { Case } from "../cases/case.ts";
import type { Outcome } from "../run/outcome.ts";
import { scorers } from "../scorers/index.ts";

export type ScorerName = keyof typeof scorers;

export type Trial = Pick<Case, "id" | "kind" | "split"> & {
  outcome: Outcome;
  /** By scorer: what was wrong, or `null` if it did not apply. */
  problems: Record<ScorerName, string[] | null>;
};

/** One run of the suite, as it is saved. `errors` are trials that the harness itself could not finish. */
export type Results = {
  startedAt: string;
  replies: string;
  trials: Trial[];
  errors: { id: string; message: string }[];
};

export const SCORER_NAMES = Object.keys(scorers) as ScorerName[];

export function scoreTrial(spec: Case, outcome: Outcome): Trial {
  const problems = Object.fromEntries(
    SCORER_NAMES.map((name) => [name, scorers[name](outcome, spec)]),
  ) as Trial["problems"];
  return { id: spec.id, kind: spec.kind, split: spec.split, outcome, problems };
}

/** Each case's share of passing trials. A trial that the harness could not finish fails the headline. */
export function passRates({ trials, errors }: Results, scorer: ScorerName): Map<string, number> {
  const marks = [
    ...trials.flatMap(({ id, problems }) => (problems[scorer] ? [{ id, passed: problems[scorer].length === 0 }] : [])),
    ...(scorer === "rightEffects" ? errors.map(({ id }) => ({ id, passed: false })) : []),
  ];
  const byCase = Map.groupBy(marks, ({ id }) => id);
  return new Map([...byCase].map(([id, own]) => [id, own.filter(({ passed }) => passed).length / own.length]));
}
