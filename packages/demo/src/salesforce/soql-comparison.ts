import type { Field } from "./objects.ts";
import { Refusal, type Value } from "./org.ts";
import { malformed, type Comparison } from "./soql-parser.ts";
import { NUMBER_TYPES } from "./validation.ts";

const DAY_MS = 86_400_000;
const ESCAPED: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", "'": "'", '"': '"', "\\": "\\" };

export type Key = string | number | null;

/** A value in the form in which it is compared and sorted. Text ignores case; ids do not. */
export function keyOf({ type }: Field, value: Value | undefined): Key {
  if (value === null || value === undefined || value === "") return null;
  if (type === "date" || type === "datetime") return Date.parse(String(value));
  if (type === "id" || type === "reference") return String(value).slice(0, 15);
  return typeof value === "string" ? value.toLowerCase() : Number(value);
}

function unescape(character: string): string {
  const meaning = ESCAPED[character];
  if (meaning === undefined) throw malformed(`Invalid string literal. Illegal character sequence '\\${character}'.`);
  return meaning;
}

/** The first moment of a period such as `NEXT_MONTH`, and the first one after it. */
function periodOf(word: string): [number, number] | undefined {
  const today = new Date(Math.floor(Date.now() / DAY_MS) * DAY_MS);
  const days = (from: number, to: number): [number, number] => [+today + from * DAY_MS, +today + to * DAY_MS];
  const fixed = {
    YESTERDAY: days(-1, 0),
    TODAY: days(0, 1),
    TOMORROW: days(1, 2),
    LAST_90_DAYS: days(-90, 1),
    NEXT_90_DAYS: days(1, 91),
  };
  const [, which = "", unit] = /^(LAST|THIS|NEXT)_(WEEK|MONTH|QUARTER|YEAR)$/.exec(word) ?? [];
  if (!unit) return new Map(Object.entries(fixed)).get(word);
  const step = ["LAST", "THIS", "NEXT"].indexOf(which) - 1;
  if (unit === "WEEK") return days(step * 7 - today.getUTCDay(), step * 7 + 7 - today.getUTCDay());
  const months = unit === "MONTH" ? 1 : unit === "QUARTER" ? 3 : 12;
  const first = (Math.floor(today.getUTCMonth() / months) + step) * months;
  return [Date.UTC(today.getUTCFullYear(), first), Date.UTC(today.getUTCFullYear(), first + months)];
}

/** The least and the greatest key that a literal stands for. It must be written as the field's type demands. */
function rangeOf(field: Field, literal: string): [Key, Key] {
  const only = (value: Value): [Key, Key] => [keyOf(field, value), keyOf(field, value)];
  const demand = (pattern: RegExp, how = "should not be enclosed in quotes"): string => {
    if (pattern.test(literal)) return literal;
    throw new Refusal(
      "INVALID_FIELD",
      `value of filter criterion for field '${field.name}' must be of type ${field.type} and ${how}`,
    );
  };
  if (literal.toLowerCase() === "null") return only(null);
  if (NUMBER_TYPES.has(field.type)) return only(Number(demand(/^-?\d+(\.\d+)?$/)));
  if (field.type === "boolean") return only(demand(/^(true|false)$/i).toLowerCase() === "true");
  if (field.type === "date" || field.type === "datetime") {
    const period = periodOf(literal.toUpperCase());
    if (period) return [period[0], period[1] - 1];
    return only(demand(field.type === "date" ? /^\d{4}-\d\d-\d\d$/ : /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:?\d\d)$/));
  }
  const text = demand(/^'/, "should be enclosed in quotes")
    .slice(1, -1)
    .replaceAll(/\\(.)/g, (_, next: string) => unescape(next));
  if (field.length === 18 && !/^\w{15}(\w{3})?$/.test(text))
    throw new Refusal("INVALID_QUERY_FILTER_OPERATOR", `invalid ID field: ${text}`);
  return only(text);
}

/** Walks the text once for each part of the pattern, so that no pattern can make it slow. */
function likeTest(literal: string): (key: Key) => boolean {
  const parts = literal.slice(1, -1).match(/\\.|[^]/g) ?? [];
  const wanted = parts.map((part) => (/^\\[^%_]/.test(part) ? unescape(part.slice(1)) : part.slice(-1).toLowerCase()));
  return (key) => {
    const text = String(key ?? "");
    let reached = Array.from({ length: text.length + 1 }, (_, position) => position === 0);
    for (const [index, part] of parts.entries()) {
      const before = reached;
      const first = before.indexOf(true);
      if (first < 0) return false;
      reached = before.map((_, position) =>
        part === "%"
          ? position >= first
          : before[position - 1] === true && (part === "_" || text[position - 1] === wanted[index]),
      );
    }
    return key !== null && reached[text.length] === true;
  };
}

export function comparisonTest(field: Field, { operator, literals }: Comparison): (key: Key) => boolean {
  if (!field.filterable)
    throw new Refusal("INVALID_FIELD", `field '${field.name}' can not be filtered in a query call`);
  if (operator === "LIKE") return likeTest(literals[0] ?? "");
  const ranges = literals.map((literal) => rangeOf(field, literal));
  const [least = null, greatest = null] = ranges[0] ?? [];
  const equal = (key: Key): boolean =>
    ranges.some(([from, to]) =>
      key === null || from === null || to === null ? key === from : from <= key && key <= to,
    );
  const includes = (key: Key): boolean => String(key).split(";").some(equal);
  const tests: Record<string, (key: Key) => boolean> = {
    "=": equal,
    IN: equal,
    "!=": (key) => !equal(key),
    "NOT IN": (key) => !equal(key),
    INCLUDES: includes,
    EXCLUDES: (key) => !includes(key),
    "<": (key) => key !== null && least !== null && key < least,
    "<=": (key) => key !== null && greatest !== null && key <= greatest,
    ">": (key) => key !== null && greatest !== null && key > greatest,
    ">=": (key) => key !== null && least !== null && key >= least,
  };
  const test = tests[operator];
  if (!test) throw malformed(`unexpected token: '${operator}'`);
  return test;
}
