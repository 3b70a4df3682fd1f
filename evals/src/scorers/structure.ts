import {
  diffWorkflows,
  evaluate,
  type JsonObject,
  nextTicks,
  printStatements,
  sameData,
  type Schedule,
  Scope,
  stringifyJson,
  walkNodes,
  withChildList,
  childLists,
  type Node,
} from "@heddle/language";
import type { CaseSpec, Effect } from "../cases/case.ts";
import { normalizeStep } from "../run/normalize.ts";
import type { Outcome } from "../run/outcome.ts";
import { contains } from "./contains.ts";
import type { Scorer } from "./scorer.ts";

/** Long enough to cross a change of the clocks. */
const TICKS_COMPARED = 120;
const NAMED_INPUTS = ["channel", "user", "group", "team", "priority", "license"];

type Proposed = Exclude<CaseSpec["expect"], { status: "refused" }>;

/** A scorer that applies when a workflow was both expected and proposed. */
function ofProposal(score: (outcome: Outcome, expected: Proposed, spec: CaseSpec) => string[] | null): Scorer {
  return (outcome, spec) =>
    outcome.ending === "proposed" && spec.expect.status !== "refused" ? score(outcome, spec.expect, spec) : null;
}

const requiredEffects = ({ scenarios }: Proposed): Effect[] =>
  scenarios.flatMap(({ effects }) => effects).filter(({ optional }) => !optional);

export const valid: Scorer = ({ ending, publishError }) => (ending === "proposed" ? [publishError ?? []].flat() : null);

export const rightTrigger = ofProposal(({ after: { trigger }, names }, { trigger: expected }) => {
  if (trigger?.name !== expected.name) return [`The trigger is ${trigger?.name}, not ${expected.name}.`];
  const input = evaluate(trigger.input, new Scope()) as JsonObject;
  const ticks = (schedule: Schedule): number[] => nextTicks(schedule, new Date(), TICKS_COMPARED).map(Number);
  const named = Object.fromEntries(Object.entries(input).map(([key, value]) => [key, names[String(value)] ?? value]));
  const right = expected.schedule
    ? sameData(ticks(input as Schedule), ticks(expected.schedule))
    : contains(named, expected.input ?? {});
  return right
    ? []
    : [`The trigger has ${stringifyJson(named)}, not ${stringifyJson(expected.schedule ?? expected.input)}.`];
});

export const stepTypes = ofProposal(({ after }, expected) => {
  const used = new Set(
    walkNodes(after.steps).flatMap((node) => (node.kind === "step" ? [normalizeStep(node.step)] : [])),
  );
  const wanted = new Set(requiredEffects(expected).map(({ step }) => step));
  return [...wanted.difference(used)].map((step) => `It has no ${step}.`);
});

/** Each fixed channel, person, group or team that the person named was looked up to the right id. */
export const expectedLookups = ofProposal(({ names, messages }, expected, { existing }) => {
  const said = `${messages.filter(({ role }) => role === "user").map(({ text }) => text)} ${existing?.body}`;
  const values = requiredEffects(expected).flatMap(({ input = {} }) => NAMED_INPUTS.flatMap((key) => input[key] ?? []));
  const wanted = new Set(values.map(String).filter((name) => said.includes(name)));
  if (wanted.size === 0) return null;
  return [...wanted.difference(new Set(Object.values(names)))].map((name) => `${name} was not looked up.`);
});

const withoutChildren = (node: Node): Node =>
  childLists(node).reduce((bare, { slot }) => withChildList(bare, slot, []), node);

export const nothingUnrelatedChanged = ofProposal(({ before, after }, { mayChange = [] }, { existing }) => {
  if (!existing) return null;
  const isAllowed = (code: string): boolean => mayChange.some((text) => code.includes(text));
  return diffWorkflows(before, after).flatMap((change) => {
    if (change.kind === "trigger") return isAllowed(change.before?.name ?? "") ? [] : ["The trigger changed."];
    if (change.kind === "setting") return change.field === "tests" ? [] : [`Its ${change.field} changed.`];
    if (change.kind === "added" || change.kind === "moved") return [];
    const onlyCitations =
      change.kind === "changed" && change.fields.every((field) => "field" in field && field.field === "serves");
    const code = printStatements([withoutChildren(change.before)]);
    return onlyCitations || isAllowed(code) ? [] : [`This was ${change.kind}: ${code}`];
  });
});
