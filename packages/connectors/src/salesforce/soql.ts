import { isJsonObject, stringifyJson, type Json, type JsonObject } from "@heddle/language/values/json";
import { StepError } from "../kit/index.ts";
import { fieldOf, kindOf, type Field, type Kind, type SObject } from "./describe.ts";
import { caseSafeId } from "./ids.ts";

export const PERIODS = [
  "YESTERDAY",
  "TODAY",
  "TOMORROW",
  "LAST_90_DAYS",
  "NEXT_90_DAYS",
  ...["WEEK", "MONTH", "QUARTER", "YEAR"].flatMap((unit) => [`LAST_${unit}`, `THIS_${unit}`, `NEXT_${unit}`]),
];

const EQUALITY = ["equals", "notEquals", "in", "notIn"];
const ORDER = ["greaterThan", "atLeast", "lessThan", "atMost"];
const MATCHING = ["contains", "startsWith", "endsWith"];

export const OPERATORS: Record<Kind, string[]> = {
  text: [...EQUALITY, ...MATCHING],
  picklist: [...EQUALITY, ...MATCHING],
  id: EQUALITY,
  boolean: ["equals", "notEquals"],
  number: [...EQUALITY, ...ORDER],
  time: [...EQUALITY, ...ORDER],
  date: [...EQUALITY, ...ORDER, "during"],
  datetime: [...EQUALITY, ...ORDER, "during"],
  multipicklist: ["includes", "excludes"],
  compound: [],
};

const SIGNS: Record<string, string> = {
  equals: "=",
  notEquals: "!=",
  greaterThan: ">",
  atLeast: ">=",
  lessThan: "<",
  atMost: "<=",
};
const LIST_WORDS: Record<string, string> = { in: "IN", notIn: "NOT IN", includes: "INCLUDES", excludes: "EXCLUDES" };
const ESCAPES: Record<string, string> = { "\n": "n", "\r": "r", "\t": "t", "\b": "b", "\f": "f" };

type Column = Pick<Field, "name" | "type">;

function escapeText(text: string): string {
  return text.replaceAll(/[\\'"\n\r\t\b\f]/g, (character) => `\\${ESCAPES[character] ?? character}`);
}

function refuse(column: Column, problem: string): never {
  throw new StepError("refused", `The filter on ${column.name} ${problem}`);
}

/** To the second, which is all that Salesforce keeps. */
export function timeLiteral(time: number | string): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, "Z");
}

/** How a value is written follows the field's type, never the value's look. */
function literal(column: Column, value: Json | undefined): string {
  if (value === null) return "null";
  if (value === undefined) refuse(column, "has no value.");
  const kind = kindOf(column);
  const text = typeof value === "object" ? undefined : String(value);
  const unless = (valid: boolean, wanted: string): string =>
    text !== undefined && valid ? text : refuse(column, `needs ${wanted}, not ${stringifyJson(value)}.`);
  switch (kind) {
    case "number":
      return unless(/^-?\d+(\.\d+)?$/.test(text ?? ""), "a number");
    case "boolean":
      return unless(text === "true" || text === "false", "true or false");
    case "date":
      return unless(/^\d{4}-\d\d-\d\d$/.test(text ?? ""), "a day such as 2027-01-31");
    case "time":
      return `${unless(/^\d\d:\d\d:\d\d(\.\d+)?Z?$/.test(text ?? ""), "a time such as 09:30:00").replace("Z", "")}Z`;
    case "datetime": {
      const zoned = /^\d{4}-\d\d-\d\dT.+(Z|[+-]\d\d:?\d\d)$/.test(text ?? "") && !Number.isNaN(Date.parse(text ?? ""));
      return timeLiteral(unless(zoned, "a time such as 2027-01-31T09:00:00Z"));
    }
    case "id":
      return `'${caseSafeId(unless(true, "an id"))}'`;
    default:
      return `'${escapeText(unless(true, "text"))}'`;
  }
}

function comparison(column: Column, operator: string, value: Json | undefined): string {
  const allowed = OPERATORS[kindOf(column)];
  if (!allowed.includes(operator)) refuse(column, `cannot use "${operator}". Use one of: ${allowed.join(", ")}.`);
  if (operator in SIGNS) return `${column.name} ${SIGNS[operator]} ${literal(column, value)}`;
  if (operator === "during") {
    if (!PERIODS.includes(String(value))) refuse(column, `needs one of these periods: ${PERIODS.join(", ")}.`);
    return `${column.name} = ${String(value)}`;
  }
  if (operator in LIST_WORDS) {
    if (!Array.isArray(value)) refuse(column, `needs a list for "${operator}".`);
    // SOQL has no empty list. Nothing is in one, and every record has an id.
    if (value.length === 0) return operator.startsWith("in") ? "Id = null" : "Id != null";
    return `${column.name} ${LIST_WORDS[operator]} (${value.map((item) => literal(column, item)).join(", ")})`;
  }
  if (value === null || value === "") refuse(column, `has no text for "${operator}", so it would match every record.`);
  const text = literal(column, value).slice(1, -1).replaceAll(/[%_]/g, "\\$&");
  return `${column.name} LIKE '${operator === "startsWith" ? "" : "%"}${text}${operator === "endsWith" ? "" : "%"}'`;
}

function conditionsOn(column: Column, condition: Json | undefined): string[] {
  const entries = isJsonObject(condition) ? Object.entries(condition) : [["equals", condition] as const];
  if (entries.length === 0) refuse(column, "has no value.");
  return entries.map(([operator, value]) => comparison(column, operator, value));
}

/** The conditions of a typed filter, all of which must hold. Every name in them comes from `describe`. */
export function toConditions(object: SObject, where: JsonObject): string[] {
  return Object.entries(where).flatMap(([name, condition]) => {
    const parent = object.parents.get(name);
    if (parent && isJsonObject(condition)) {
      return Object.entries(condition).flatMap(([inner, value]) => {
        const column = { name: `${name}.${inner}`, type: "string" };
        if (!parent.fields.includes(inner)) refuse(column, `is not possible. Use ${parent.fields.join(" or ")}.`);
        return conditionsOn(column, value);
      });
    }
    const field = fieldOf(object, name);
    if (!field.filterable) refuse(field, "is not possible: Salesforce cannot filter by that field.");
    return conditionsOn(field, condition);
  });
}

/** One condition that holds when any of the filters does. */
export function anyOfCondition(object: SObject, filters: JsonObject[]): string {
  const groups = filters.map((filter) => `(${toConditions(object, filter).join(" AND ") || "Id != null"})`);
  return `(${groups.join(" OR ") || "Id = null"})`;
}
