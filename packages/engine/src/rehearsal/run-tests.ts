import {
  type Catalog,
  type Expression,
  expressionsOf,
  isJsonObject,
  type Json,
  sameData,
  stringifyJson,
  walkExpression,
  walkNodes,
  type Workflow,
  type WorkflowTest,
} from "@heddle/language";
import { escapeForSink } from "@heddle/language/evaluate/index";
import { type Rehearsal, type RehearsalOptions, rehearse, type RehearsedCall } from "./rehearse.ts";

export type TestResult = { name: string; passed: boolean; problems: string[]; rehearsal: Rehearsal };

type ExpectedCall = NonNullable<WorkflowTest["expect"]["calls"]>[number];
/** The ids behind `named(…)`, so that a test written with names still passes once they are looked up. */
type Ids = Map<string, Set<string>>;

const SINKS = ["mrkdwn", "html", "markdown", "url"] as const;

export async function runTests(
  workflow: Workflow,
  catalog: Catalog,
  { runCode, onWork }: Pick<RehearsalOptions, "runCode" | "onWork"> = {},
): Promise<TestResult[]> {
  const ids = idsIn(workflow);
  const results: TestResult[] = [];
  for (const { name, trigger, results: scripted, now, expect } of workflow.tests) {
    const rehearsal = await rehearse({ workflow, catalog, trigger, results: scripted, now, runCode, onWork });
    // Each expectation is held against each call.
    const expectations = (expect.calls ?? []).reduce((count, { mentions = [] }) => count + 1 + mentions.length, 0);
    onWork?.((expectations * stringifyJson(rehearsal.calls).length) / 10);
    const problems = compare(expect, rehearsal, ids);
    results.push({ name, passed: problems.length === 0, problems, rehearsal });
  }
  return results;
}

function idsIn(workflow: Workflow): Ids {
  const ids: Ids = new Map();
  const expressions: Expression[] = [...walkNodes(workflow.steps)].flatMap(expressionsOf);
  for (const part of expressions.flatMap((expression) => [...walkExpression(expression)])) {
    if (part.kind === "named" && part.id) ids.set(part.name, (ids.get(part.name) ?? new Set()).add(part.id));
  }
  return ids;
}

function brief(value: unknown): string {
  const text = stringifyJson(value);
  return text.length > 400 ? `${text.slice(0, 399)}…` : text;
}

function compare(expect: WorkflowTest["expect"], { status, error, output, calls }: Rehearsal, ids: Ids): string[] {
  if (status !== (expect.status ?? "succeeded")) {
    return [error ? `The run failed: ${error.message}` : "The run should have failed, but it succeeded."];
  }
  const problems: string[] = [];
  if (expect.output !== undefined && !sameData(expect.output, output)) {
    problems.push(`The result should be ${brief(expect.output)}, but it was ${brief(output)}.`);
  }
  if (!expect.calls) return problems;
  const matched = pair(expect.calls, calls, ids);
  const spare = calls.filter((call) => !matched.has(call));
  const found = new Set(matched.values());
  for (const expected of expect.calls.filter((call) => !found.has(call))) {
    const input = expected.input ? ` with ${brief(expected.input)}` : "";
    const mentions = expected.mentions?.length ? ` mentioning ${expected.mentions.map(brief).join(" and ")}` : "";
    const at = spare.findIndex(({ step }) => step === expected.step);
    const instead = at < 0 ? "it was not" : `its input was ${brief(spare.splice(at, 1)[0]!.input)}`;
    problems.push(`${expected.step} should have been called${input}${mentions}, but ${instead}.`);
  }
  for (const { step, input } of spare.filter(({ effect }) => effect !== "read").slice(0, 10)) {
    problems.push(`${step} was called with ${brief(input)}, which the test does not expect.`);
  }
  return problems;
}

/** Gives as many expectations as possible a call of their own: a loose one yields its call to a stricter one. */
function pair(expected: ExpectedCall[], calls: RehearsedCall[], ids: Ids): Map<RehearsedCall, ExpectedCall> {
  const candidates = new Map(expected.map((one) => [one, calls.filter((call) => matches(one, call, ids))]));
  const matched = new Map<RehearsedCall, ExpectedCall>();
  function place(one: ExpectedCall, tried: Set<RehearsedCall>): boolean {
    const own = candidates.get(one)!;
    const call =
      own.find((candidate) => !matched.has(candidate)) ??
      own.find((candidate) => !tried.has(candidate) && place(matched.get(candidate)!, tried.add(candidate)));
    if (call) matched.set(call, one);
    return call !== undefined;
  }
  for (const one of expected) place(one, new Set());
  return matched;
}

function matches({ step, input, mentions = [] }: ExpectedCall, call: RehearsedCall, ids: Ids): boolean {
  if (step !== call.step || (input && !isSubset(input, call.input, ids))) return false;
  const texts = textsIn(call.input).map((text) => text.toLowerCase());
  return mentions.every((mention) =>
    [mention, ...SINKS.map((sink) => escapeForSink(sink, mention)), ...(ids.get(mention) ?? [])].some((form) =>
      texts.some((text) => text.includes(form.toLowerCase())),
    ),
  );
}

function isSubset(expected: Json | undefined, actual: Json | undefined, ids: Ids): boolean {
  if (Array.isArray(expected)) {
    const sameLength = Array.isArray(actual) && actual.length === expected.length;
    return sameLength && expected.every((item, at) => isSubset(item, actual[at], ids));
  }
  if (isJsonObject(expected)) {
    return isJsonObject(actual) && Object.entries(expected).every(([key, field]) => isSubset(field, actual[key], ids));
  }
  return expected === actual || (ids.get(expected as string)?.has(actual as string) ?? false);
}

function textsIn(value: Json | undefined): string[] {
  if (value === null || value === undefined) return [];
  return typeof value === "object" ? Object.values(value).flatMap(textsIn) : [String(value)];
}
