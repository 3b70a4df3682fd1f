import {
  type Catalog,
  constantValue,
  describeSchedule,
  type Expression,
  inputAt,
  nextTicks,
  parseDuration,
  printWorkflow,
  sameData,
  TRIGGER_ID,
  type Workflow,
} from "@heddle/language";
import { splitWords } from "@heddle/language/search/words";
import { allExpressions } from "../build/expressions.ts";
import type { Finding, Intent, IntentValue } from "../conversation/shapes.ts";
import { addressesIn, type Evidence, evidenceOf, numbersIn } from "./evidence.ts";
import { type FixedValue, fixedValuesOf, literalTracer } from "./fixed-values.ts";

const ORDERINGS = new Set(["<", "<=", ">", ">="]);
const COMPARED_TICKS = 60;

const valuesOf = (intent: Intent, ...kinds: IntentValue["kind"][]): string[] =>
  intent.values.filter(({ kind }) => kinds.includes(kind)).map(({ value }) => value);

function textsOf(e: Expression): string[] {
  if (e.kind === "literal") return typeof e.value === "string" ? [e.value] : [];
  if (e.kind === "template") return e.parts.filter((part) => typeof part === "string");
  return e.kind === "verbatim" ? [e.text] : e.kind === "code" ? [e.source] : [];
}

const cronOf = (workflow: Workflow): unknown =>
  workflow.trigger && constantValue(inputAt(workflow.trigger.input, "cron"));

function sameTimes(first: string, second: string): boolean {
  const from = new Date();
  const ticks = (cron: string): number[] => nextTicks({ cron, timeZone: "UTC" }, from, COMPARED_TICKS).map(Number);
  return sameData(ticks(first), ticks(second));
}

function checkSchedule(workflow: Workflow, base: Workflow, intent: Intent): Finding[] {
  const cron = cronOf(workflow);
  const wanted = valuesOf(intent, "schedule");
  if (typeof cron !== "string" || wanted.some((line) => sameTimes(line, cron))) return [];
  if (wanted.length === 0 && cron === cronOf(base)) return [];
  // An interval such as "every 15 minutes" may be written as a cron line.
  const interval = /^(?:\*\/(\d+) \*|0 \*(?:\/(\d+))?) \* \* \*$/.exec(cron);
  if (
    wanted.length === 0 &&
    interval &&
    evidenceOf(["1", ...valuesOf(intent, "time")]).hasNumber(Number(interval[1] ?? interval[2] ?? 1))
  )
    return [];
  const asked = wanted.length > 0 ? `The task says ${wanted[0]}.` : "The task gives no such times.";
  return [
    {
      guard: "provenance",
      nodeId: TRIGGER_ID,
      message: `The schedule “${describeSchedule({ cron })}” is not the one asked for. ${asked}`,
    },
  ];
}

function isTraced({ role, text, isReference }: FixedValue, intent: Intent, known: Evidence, stated: Evidence): boolean {
  if (role === "zone") return known.hasText(text) || stated.hasText(text);
  if (role === "time") {
    const span = parseDuration(text);
    if (span !== undefined && valuesOf(intent, "time", "other").some((value) => parseDuration(value) === span))
      return true;
    // Of a date and time, only the hour is checked: the day is often worked out from today's.
    const [number] = numbersIn(/T(\d\d):/.exec(text)?.[1] ?? text);
    return (
      number === undefined ||
      [known, stated].some(
        (source) => source.hasNumber(number) || (text.includes("T") && source.hasNumber(number - 12)),
      )
    );
  }
  // Addresses are checked wherever they stand, and so are the pieces of one.
  if (/^https?:|^[/?&]/.test(text) || addressesIn(text).length > 0 || splitWords(text).length === 0) return true;
  return known.hasName(text) || (role === "place" && !isReference && stated.hasName(text));
}

/**
 * Every recipient, place, time and threshold traces to `known` (the person's words, a lookup or the open workflow), or
 * to a value that the restated task showed them.
 */
export function checkProvenance(
  workflow: Workflow,
  base: Workflow,
  intent: Intent,
  known: Evidence,
  catalog: Catalog,
): Finding[] {
  const stated = evidenceOf(intent.values.map(({ value }) => value));
  const invented = new Map<string, Finding>();
  const report = (nodeId: string, kind: string, value: string | number): unknown =>
    invented.set(String(value), {
      guard: "provenance",
      nodeId,
      message: `The ${kind} “${value}” was not asked for. Use only what the task gives, spelt as it is there.`,
    });

  const literalsOf = literalTracer(workflow);
  for (const { nodeId, expression } of allExpressions(workflow)) {
    for (const address of textsOf(expression).flatMap(addressesIn))
      if (!known.hasAddress(address)) report(nodeId, "address", address);
    if (expression.kind === "named" && !known.hasName(expression.name)) report(nodeId, "name", expression.name);
    if (expression.kind !== "binary" || !ORDERINGS.has(expression.operator)) continue;
    const sides = [expression.left, expression.right];
    if (sides.some((side) => side.kind === "member" && side.property === "status")) continue;
    for (const number of sides.flatMap(literalsOf)) {
      if (typeof number === "number" && number > 1 && !known.hasNumber(number) && !stated.hasNumber(number))
        report(nodeId, "threshold", number);
    }
  }
  for (const value of fixedValuesOf(workflow, catalog)) {
    if (value.text !== cronOf(workflow) && !isTraced(value, intent, known, stated))
      report(value.nodeId, value.role === "zone" ? "time zone" : value.role, value.text);
  }
  return [...invented.values(), ...checkSchedule(workflow, base, intent)];
}

/** The other way round: a threshold, channel, address or schedule that the person gave is used. */
export function checkValuesUsed(workflow: Workflow, intent: Intent): Finding[] {
  const used = evidenceOf([
    printWorkflow({ ...workflow, name: "", description: "", tests: [] })
      .replace(/^\s*\/\/.*/gm, "")
      .replace(/(?<=\d)_(?=\d)/g, ""),
  ]);
  const isUsed = ({ kind, value }: IntentValue): boolean => {
    if (kind === "schedule") return workflow.trigger?.name === "schedule";
    if (/^#[\w-]*\w$/.test(value)) return used.hasName(value);
    if (kind !== "threshold") return kind !== "recipient" || addressesIn(value).every(used.hasAddress);
    // It may be a percentage, or a span of time in a smaller unit.
    return (
      Number(value) <= 1 ||
      [1, 0.01, 7, 24, 60, 3600].some((scale) => used.hasNumber(Number((Number(value) * scale).toPrecision(12))))
    );
  };
  return intent.values
    .filter((value) => value.quote !== null && !isUsed(value))
    .map(({ name, shown }) => ({
      guard: "dropped-value",
      message: `The task's “${name}” (${shown}) is not used anywhere.`,
    }));
}
