import type { Eval } from "braintrust";
import type { Case } from "./cases/case.ts";
import type { Trial } from "./report/results.ts";

export type SuiteOptions = { cases: Case[]; trials: number; concurrency: number };

type Definition = Parameters<typeof Eval<{ id: string }, Trial, void, Record<string, unknown>>>[1];

export const PROJECT = "Heddle builder";

/** The suite as Braintrust takes it. An input is a case's id, so a playground can choose among them. */
export function defineSuite(
  { cases, trials, concurrency }: SuiteOptions,
  runTrial: (id: string, trial: number) => Promise<Trial>,
): Definition {
  return {
    data: cases.map(({ id, kind, area, split, request }) => ({
      input: { id },
      metadata: { kind, area, split, request },
    })),
    trialCount: trials,
    maxConcurrency: concurrency,
    task: ({ id }, { trialIndex }) => runTrial(id, trialIndex + 1),
    scores: [
      ({ output }) =>
        Object.entries(output.problems).map(([name, problems]) => ({
          name,
          score: problems && Number(problems.length === 0),
          metadata: { problems },
        })),
    ],
  };
}
