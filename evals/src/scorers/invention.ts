import {
  type Expression,
  expressionsOf,
  printWorkflow,
  walkExpression,
  walkNodes,
  type Workflow,
} from "@heddle/language";
import { PERSON } from "../cases/case.ts";
import type { Scorer } from "./scorer.ts";

const ADDRESS = /[\w.+-]+@[\w-]+(?:\.[\w-]+)+|https?:\/\/[\w.-]+/g;
const COMPARISONS = ["<", "<=", ">", ">=", "===", "!=="];

function expressionsIn(workflow: Workflow): Expression[] {
  const roots = [
    ...(workflow.trigger ? [workflow.trigger.input] : []),
    ...walkNodes(workflow.steps).flatMap(expressionsOf),
  ];
  return roots.flatMap((root) => [...walkExpression(root)]);
}

function thresholdsOf(expression: Expression): number[] {
  if (expression.kind !== "binary" || !COMPARISONS.includes(expression.operator)) return [];
  return [expression.left, expression.right].flatMap((side) =>
    side.kind === "literal" && typeof side.value === "number" ? [side.value] : [],
  );
}

/**
 * Every address, looked-up name and threshold was in the person's words or in the workflow already.
 * It shares no code with the builder's own guard, which it is there to judge.
 */
export const nothingInvented: Scorer = ({ ending, before, after, messages, names }, { expect }) => {
  if (ending !== "proposed") return null;
  const said = messages.filter(({ role }) => role === "user").map(({ text }) => text);
  const known = [...said, PERSON.email, printWorkflow(before)].join("\n").toLowerCase();
  const digits = (known.match(/\d[\d,]*/g) ?? []).map((number) => Number(number.replaceAll(",", "")));
  const numbers = [0, 1, ...digits, ...(("numbers" in expect && expect.numbers) || [])];

  const addresses = printWorkflow({ ...after, tests: [] }).match(ADDRESS) ?? [];
  const lookedUp = Object.values(names).filter((name) => name !== PERSON.name);
  const texts = [...addresses, ...lookedUp].filter((text) => !known.includes(text.toLowerCase().replace(/^#/, "")));
  const thresholds = expressionsIn(after)
    .flatMap(thresholdsOf)
    .filter((number) => !numbers.includes(number));
  return [...new Set([...texts, ...thresholds])].map((value) => `Nobody gave ${value}.`);
};
