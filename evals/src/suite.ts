import type { Platform } from "@heddle/platform";
import { Eval } from "braintrust";
import type { Case } from "./cases/case.ts";
import { defineSuite, PROJECT, type SuiteOptions } from "./definition.ts";
import { type Results, scoreTrial, type Trial } from "./report/results.ts";
import type { ModelSource } from "./run/models.ts";
import { runCase } from "./run/run-case.ts";

export type Bench = { platform: Platform; models: ModelSource };

export const QUIET = { name: "quiet", reportEval: () => true, reportRun: () => true };

/** Runs on this machine alone, unless `BRAINTRUST_API_KEY` is set. */
export async function runSuite(
  options: SuiteOptions,
  { platform, models }: Bench,
  onTrial?: (trial: Trial) => void,
): Promise<Results> {
  const startedAt = new Date().toISOString();
  const definition = defineSuite(options, async (id, number) => {
    const spec = options.cases.find((candidate) => candidate.id === id) as Case;
    const trial = scoreTrial(spec, await runCase(platform, spec, models.cast(`${id}.${number}`)));
    onTrial?.(trial);
    return trial;
  });
  const { results } = await Eval(PROJECT, definition, { noSendLogs: !process.env.BRAINTRUST_API_KEY, reporter: QUIET });
  return {
    startedAt,
    replies: models.description,
    trials: results.filter(({ error }) => !error).map(({ output }) => output),
    errors: results.filter(({ error }) => error).map(({ input, error }) => ({ id: input.id, message: String(error) })),
  };
}
