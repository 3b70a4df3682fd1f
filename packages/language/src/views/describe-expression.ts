import type { BinaryOperator, Expression, ObjectExpression, Spread } from "../tree/expression.ts";
import { describeCall, describeTest } from "./describe-call.ts";
import { hasType, type Known, knownOf } from "./labels.ts";
import { listInWords, nameInWords } from "./words.ts";

type Binary = Extract<Expression, { kind: "binary" }>;

const ARITHMETIC: Partial<Record<BinaryOperator, string>> = {
  "+": "plus",
  "-": "minus",
  "*": "times",
  "/": "divided by",
  "%": "modulo",
  "**": "to the power of",
};

/** What each comparison says when it holds, and when it does not. */
const COMPARISONS: Partial<Record<BinaryOperator, [string, string]>> = {
  "===": ["is", "is not"],
  "!==": ["is not", "is"],
  "==": ["is", "is not"],
  "!=": ["is not", "is"],
  ">": ["is more than", "is not more than"],
  ">=": ["is at least", "is not at least"],
  "<": ["is less than", "is not less than"],
  "<=": ["is at most", "is not at most"],
};

/** Dates, and other texts, come in an order and have no size. */
const ORDERINGS: typeof COMPARISONS = {
  ">": ["is after", "is not after"],
  ">=": ["is on or after", "is not on or after"],
  "<": ["is before", "is not before"],
  "<=": ["is on or before", "is not on or before"],
};

const GIVE_TIMES = new Set(["add", "startOf", "day", "format"]);

/** A value in plain words. Every part of the expression is said, so that a reader can rely on it. */
export function describeExpression(e: Expression | Spread): string {
  switch (e.kind) {
    case "literal":
      if (typeof e.value === "string")
        return e.value === "" ? "empty text" : /^(\r?\n)+$/.test(e.value) ? "line breaks" : quote(e.value);
      if (typeof e.value === "number") return describeNumber(e.value);
      return e.value === null ? "nothing" : e.value ? "yes" : "no";
    case "undefined":
      return "nothing";
    case "bigInteger":
      return e.digits;
    case "verbatim":
      return quote(e.text);
    case "named":
      return e.name;
    case "code":
      return "custom code";
    case "raw":
      return `${describeExpression(e.value)} (unescaped)`;
    case "spread":
      return `everything in ${describeExpression(e.value)}`;
    case "template":
      return quote(e.parts.map((part) => (typeof part === "string" ? part : `[${describeExpression(part)}]`)).join(""));
    case "array":
      return e.items.length === 0 ? "an empty list" : listInWords(e.items.map(describeExpression));
    case "object":
      return e.entries.length === 0 ? "no fields" : `(${describeFields(e).join(", ")})`;
    case "name":
      return e.name === "trigger" ? "the event" : nameInWords(e.name);
    case "member":
      return describeMember(e.object, e.property, knownOf(e));
    case "index":
      if (e.index.kind !== "literal") return `${operand(e.object)} at ${operand(e.index)}`;
      if (typeof e.index.value !== "number") return describeMember(e.object, String(e.index.value), knownOf(e));
      return `${e.index.value === 0 ? "the first" : `item ${e.index.value + 1}`} of ${operand(e.object)}`;
    case "call":
      return describeTest(e, false) ?? describeCall(e);
    case "arrow":
      return describeExpression(e.body);
    case "conditional":
      return `${operand(e.whenTrue)} if ${describeCondition(e.test)}, otherwise ${describeExpression(e.whenFalse)}`;
    case "unary":
      if (e.operator === "!") return describeCondition(e);
      return `${{ "-": "minus", "+": "the number in", typeof: "the type of" }[e.operator]} ${operand(e.operand)}`;
    case "binary":
      if (e.operator === "??") return `${operand(e.left)} (or ${describeExpression(e.right)} if missing)`;
      if (e.operator === "||" && e.right.kind === "literal")
        return `${operand(e.left)} (or ${operand(e.right)} if empty)`;
      if (!ARITHMETIC[e.operator]) return describeCondition(e);
      return `${operand(e.left)} ${ARITHMETIC[e.operator]} ${operand(e.right)}`;
  }
}

/** A test in plain words, to follow "if" or "while". */
export function describeCondition(e: Expression, negated = false): string {
  if (e.kind === "undefined") return "…";
  if (e.kind === "unary" && e.operator === "!") return describeCondition(e.operand, !negated);
  if (e.kind === "literal" && typeof e.value === "boolean") return e.value === negated ? "never" : "always";
  if (e.kind === "binary" && (e.operator === "&&" || e.operator === "||")) {
    const word = (e.operator === "&&") === negated ? "or" : "and";
    return [e.left, e.right].map((side) => logicalPart(side, e.operator, negated)).join(` ${word} `);
  }
  if (e.kind === "binary" && COMPARISONS[e.operator]) return describeComparison(e, negated);
  const test = e.kind === "call" ? describeTest(e, negated) : undefined;
  if (test) return test;
  if (e.kind === "member" && e.property === "length") return `${operand(e.object)} is ${negated ? "" : "not "}empty`;
  if (e.kind === "member" && /[a-z]{2}(?<!e)ed$/.test(e.property) && !/[A-Z_]/.test(e.property)) {
    return `${operand(e.object)} is ${negated ? "not " : ""}${e.property}`;
  }
  if (e.kind === "member" && /^[iI]s[A-Z_]/.test(e.property)) {
    return `${operand(e.object)} is ${negated ? "not " : ""}${nameInWords(e.property.slice(2))}`;
  }
  if (hasType(knownOf(e), "boolean")) return `${operand(e)} is ${negated ? "no" : "yes"}`;
  return `${operand(e)} is ${negated ? "not " : ""}set`;
}

export function describeFields({ entries }: ObjectExpression): string[] {
  return entries.map((entry) => {
    if (entry.kind === "spread") return describeExpression(entry);
    const key = entry.kind === "property" ? nameInWords(entry.key) : `[${describeExpression(entry.key)}]`;
    return `${key}: ${describeExpression(entry.value)}`;
  });
}

/** In brackets when it is made of parts, so that the grouping is never in doubt. */
export function operand(e: Expression | Spread): string {
  const isCompound = (e.kind === "binary" && e.operator !== "??") || e.kind === "conditional";
  return isCompound || (e.kind === "array" && e.items.length > 1)
    ? `(${describeExpression(e)})`
    : describeExpression(e);
}

function logicalPart(e: Expression, within: BinaryOperator, negated: boolean): string {
  let inner = e;
  while (inner.kind === "unary" && inner.operator === "!") inner = inner.operand;
  const isLogical = inner.kind === "binary" && (inner.operator === "&&" || inner.operator === "||");
  const isFlat = !isLogical || (e.kind === "binary" && e.operator === within);
  return isFlat ? describeCondition(e, negated) : `(${describeCondition(e, negated)})`;
}

function describeComparison({ operator, left, right }: Binary, negated: boolean): string {
  const holds = operator.startsWith("=") !== negated;
  const isEquality = /^[=!]=/.test(operator);
  if (isEquality && (right.kind === "undefined" || (right.kind === "literal" && right.value === null))) {
    return `${operand(left)} is ${holds ? "missing" : "present"}`;
  }
  const isZero = right.kind === "literal" && right.value === 0;
  if (isZero && left.kind === "member" && left.property === "length" && (isEquality || operator === ">")) {
    return `${operand(left.object)} is ${holds ? "" : "not "}empty`;
  }
  const verbs = ((isText(left) || isText(right)) && ORDERINGS[operator]) || COMPARISONS[operator]!;
  // The condition builder leaves empty text where a value is not filled in yet.
  const isUnfilled = !isEquality && right.kind === "literal" && right.value === "";
  return `${operand(left)} ${verbs[negated ? 1 : 0]} ${isUnfilled ? "…" : operand(right)}`;
}

function isText(e: Expression): boolean {
  if (e.kind === "literal") return typeof e.value === "string" && /^\d{4}-\d\d|^\d\d:\d\d/.test(e.value);
  if (e.kind !== "call") return hasType(knownOf(e), "string");
  const { callee } = e;
  if (callee.kind !== "member") return callee.kind === "name" && callee.name === "now";
  return callee.object.kind === "name" && callee.object.name === "dates" && GIVE_TIMES.has(callee.property);
}

function describeMember(object: Expression, property: string, known: Known | undefined): string {
  if (property === "length" && !known) return `the size of ${operand(object)}`;
  const field = labelInWords(known, property);
  if (object.kind === "member" && object.object.kind === "name" && object.object.name === "trigger") {
    const owner = object.property === "body" ? "event" : labelInWords(knownOf(object), object.property);
    return possessive(`the ${owner}`, field);
  }
  if (object.kind !== "name" && object.kind !== "member") return `the ${field} of ${operand(object)}`;
  const owner = describeExpression(object);
  return object.kind === "name" && owner.endsWith(` ${field}`) && field.endsWith("s")
    ? owner
    : possessive(owner, field);
}

/** Without its article, since it follows "the" or an owner. */
function labelInWords(known: Known | undefined, key: string): string {
  return nameInWords(known?.label ?? key).replace(/^the /, "");
}

/** A label often repeats its owner, as an account's "Account Name" does. */
function possessive(owner: string, field: string): string {
  const [first, ...rest] = field.split(" ");
  const repeats = rest.length > 0 && owner.split(" ").at(-1) === first;
  return `${owner}’${owner.endsWith("s") ? "" : "s"} ${repeats ? rest.join(" ") : field}`;
}

/** Kept on one line, wherever it is shown. */
function quote(text: string): string {
  return `“${text.replace(/\r?\n/g, " ⏎ ")}”`;
}

function describeNumber(value: number): string {
  const isLarge = Number.isSafeInteger(value) && Math.abs(value) >= 10_000;
  return isLarge ? value.toLocaleString("en-US") : String(value);
}
