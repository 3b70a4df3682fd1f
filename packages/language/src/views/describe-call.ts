import type { Expression, Spread } from "../tree/expression.ts";
import { describeCondition, describeExpression, operand } from "./describe-expression.ts";
import { durationInWords, listInWords, nameInWords } from "./words.ts";

type Call = Extract<Expression, { kind: "call" }>;

const CURRENT_TIME = "the current time";

/** `$` is what a method is called on, and `$1` its first argument. Each is used only with that many arguments. */
const PHRASES = new Map<string, string>(
  Object.entries({
    now: CURRENT_TIME,
    String: "$1 as text",
    Number: "$1 as a number",
    "JSON.stringify": "$1 as JSON",
    "JSON.parse": "$1 read as JSON",
    "Math.round": "$1 rounded",
    "Math.floor": "$1 rounded down",
    "Math.ceil": "$1 rounded up",
    "Math.max": "the larger of $1 and $2",
    "Math.min": "the smaller of $1 and $2",
    "Object.keys": "the field names of $1",
    "Object.values": "the values of $1",
    "dates.weekday": "the weekday of $1",
    "dates.format": "$1 written as $2",
    "dates.diff": "the $3 from $2 to $1",
    "dates.startOf": "the start of the $2 of $1",
    "numbers.format": "$1 formatted",
    "numbers.currency": "$1 in $2",
    "numbers.percent": "$1 as a percentage",
    ".toLowerCase": "$ in lower case",
    ".toUpperCase": "$ in capitals",
    ".toString": "$ as text",
    ".toLocaleString": "$ formatted",
    ".trim": "$ trimmed",
    ".toFixed": "$ to $1 decimals",
    ".split": "$ split at $1",
    ".join": "$ joined with $1",
    ".replaceAll": "$ with every $1 replaced by $2",
    ".replace": "$ with the first $1 replaced by $2",
    ".map": "$1 for each of $",
    ".toSorted": "$ sorted",
    ".toReversed": "$ in reverse",
  }),
);

const TESTS = new Map<string, [string, string]>([
  ["includes", ["contains", "does not contain"]],
  ["startsWith", ["starts with", "does not start with"]],
  ["endsWith", ["ends with", "does not end with"]],
]);

/** A call that answers yes or no, as a sentence. */
export function describeTest({ callee, args }: Call, negated: boolean): string | undefined {
  const [argument] = args;
  if (callee.kind !== "member" || !argument || args.length > 1) return undefined;
  if (callee.property === "includes" && callee.object.kind === "array") {
    const options = listInWords(callee.object.items.map(describeExpression), "or");
    return `${operand(argument)} is ${negated ? "not " : ""}one of ${options || "nothing"}`;
  }
  const verbs = TESTS.get(callee.property);
  if (verbs) return `${operand(callee.object)} ${verbs[negated ? 1 : 0]} ${operand(argument)}`;
  if (callee.property !== "some" && callee.property !== "every") return undefined;
  const quantity = { some: ["any", "none"], every: ["all", "not all"] }[callee.property][negated ? 1 : 0];
  return `for ${quantity} of ${operand(callee.object)}, ${describeCallback(argument)}`;
}

export function describeCall({ callee, args }: Call): string {
  const library = callee.kind === "member" && callee.object.kind === "name" ? `${callee.object.name}.` : "";
  const name = callee.kind === "member" ? callee.property : callee.kind === "name" ? callee.name : "";
  const subject = callee.kind === "member" ? operand(callee.object) : "";
  const [first, second] = args;
  if (first && args.length === 1 && (name === "filter" || name === "find")) {
    return `${name === "filter" ? "those" : "the first"} of ${subject} where ${describeCallback(first)}`;
  }
  if (library + name === "dates.add" && first && second?.kind === "literal" && typeof second.value === "string") {
    const span = durationInWords(second.value.replace(/^-/, ""));
    return `${span} ${second.value.startsWith("-") ? "before" : "after"} ${operand(first)}${zoneOf(args[2])}`;
  }
  if (library + name === "dates.day" && first && args.length < 3) {
    const time = operand(first);
    const zone = zoneOf(second);
    const day = zone && time.endsWith(zone) ? time.slice(0, -zone.length) : time;
    return (day.endsWith(CURRENT_TIME) ? day.replace(CURRENT_TIME, "today") : `the day of ${day}`) + zone;
  }
  const phrase = PHRASES.get(library + name) ?? PHRASES.get(callee.kind === "member" ? `.${name}` : name);
  const words = args.map(operand);
  const used = new Set(phrase?.match(/\$\d/g)).size;
  if (phrase && used <= args.length) {
    const text = phrase.replace(/\$(\d)?/g, (_, at?: string) => (at ? words[Number(at) - 1]! : subject));
    return used < args.length ? `${text} (${words.slice(used).join(", ")})` : text;
  }
  const isLibrary = /^(Math|Number|Object|JSON|Array|dates|numbers)\.$/.test(library) || !subject;
  if (isLibrary) return `the ${nameInWords(name)} of ${listInWords(words) || "nothing"}`;
  return `${subject}, ${nameInWords(name)}${words.length > 0 ? ` (${words.join(", ")})` : ""}`;
}

function zoneOf(zone: Expression | Spread | undefined): string {
  if (!zone) return "";
  return ` (${zone.kind === "literal" ? String(zone.value) : `in ${operand(zone)}`})`;
}

function describeCallback(callback: Expression | Spread): string {
  return callback.kind === "arrow" ? describeCondition(callback.body) : "it is set";
}
