import { passRates, type Results, SCORER_NAMES, type Trial } from "./results.ts";
import { describeEstimate, median, passRate } from "./statistics.ts";

function guardLines(trials: Trial[]): string[] {
  const catches = trials.flatMap((trial) =>
    [...new Set(trial.outcome.findings.map(({ guard }) => guard))].map((guard) => ({ guard, trial })),
  );
  return [...Map.groupBy(catches, ({ guard }) => guard)].map(([guard, own]) => {
    const mended = own.filter(({ trial }) => trial.problems.rightEffects?.length === 0).length;
    return `  ${guard.padEnd(24)}${own.length} trials, of which ${mended} ended right`;
  });
}

export function summarize(results: Results): string {
  const { trials, errors, replies } = results;
  const scores = SCORER_NAMES.flatMap((name) => {
    const rates = [...passRates(results, name).values()];
    return rates.length > 0
      ? [`  ${name.padEnd(24)}${describeEstimate(passRate(rates))} of ${rates.length} cases`]
      : [];
  });
  const splits = [...Map.groupBy(trials, ({ split }) => split)].map(([split, own]) => {
    const rates = [...passRates({ ...results, trials: own, errors: [] }, "rightEffects").values()];
    return `  ${split.padEnd(24)}${describeEstimate(passRate(rates))} of ${rates.length} cases`;
  });
  const failures = trials.flatMap(({ id, problems }) =>
    SCORER_NAMES.flatMap((name) => (problems[name] ?? []).map((problem) => `  ${id}, ${name}: ${problem}`)),
  );
  const typical = (read: (outcome: Trial["outcome"]) => number): number =>
    Math.round(median(trials.map(({ outcome }) => read(outcome))));
  const tokens = typical(({ usage }) => usage.inputTokens + usage.outputTokens);
  const sections: [string, string[]][] = [
    ["Failures", [...failures, ...errors.map(({ id, message }) => `  ${id} could not be run: ${message}`)]],
    ["Caught by a guard", guardLines(trials)],
    ["Scores, with 95% intervals", scores],
    ["Right effects, among the trials that could be run", splits.length > 1 ? splits : []],
  ];
  return [
    ...sections.filter(([, lines]) => lines.length > 0).map(([title, lines]) => [title, ...lines].join("\n")),
    ...(trials.length > 0
      ? [
          `The median trial took ${typical(({ usage }) => usage.calls)} model calls, ${tokens} tokens and ${typical(({ seconds }) => seconds)} s.`,
        ]
      : []),
    `${trials.length} trials, with replies from ${replies}.`,
  ].join("\n\n");
}
