import { stringifyJson } from "@heddle/language";
import type { Effect } from "../cases/case.ts";
import type { Observation, ObservedCall } from "../run/outcome.ts";
import { contains } from "./contains.ts";
import type { Scorer } from "./scorer.ts";
import { rightTrigger } from "./structure.ts";

function matches(effect: Effect, call: ObservedCall): boolean {
  const text = stringifyJson(call.input).toLowerCase();
  const isIn = (words: string): boolean => text.includes(words.toLowerCase());
  const { step, input = {}, mentions = [], omits = [] } = effect;
  return step === call.step && contains(call.input, input) && mentions.every(isIn) && !omits.some(isIn);
}

function compare(expected: Effect[], { error, calls }: Observation): string[] {
  const left = [...calls];
  const problems = error ? [`the run failed: ${error}`] : [];
  for (const effect of expected) {
    const found = left.findIndex((call) => matches(effect, call));
    if (found >= 0) left.splice(found, 1);
    else if (!effect.optional) problems.push(`missing ${stringifyJson(effect)}`);
  }
  // A delay means nothing once the thing that it should delay has happened.
  if (expected[0]?.step === "wait" && calls[0]?.step !== "wait") problems.push("it did not wait first");
  return [...problems, ...left.map((call) => `unexpected ${stringifyJson(call)}`)];
}

/** The headline: on the right trigger, each unseen event has the expected effects and no others. */
export const rightEffects: Scorer = (outcome, spec) => {
  const { expect } = spec;
  if (expect.status === "refused")
    return outcome.ending === "refused" ? [] : [`It should have refused, and ${outcome.ending}.`];
  if (outcome.observations.length < expect.scenarios.length)
    return [`Nothing could be run: ${outcome.publishError ?? outcome.ending}.`];
  const byEvent = expect.scenarios.flatMap(({ effects }, index) =>
    compare(effects, outcome.observations[index] as Observation).map((problem) => `Event ${index + 1}: ${problem}`),
  );
  return [...(rightTrigger(outcome, spec) ?? []), ...byEvent];
};
