import type { JsonSchema } from "../catalog/schema.ts";
import { typeOfSchema } from "../types/from-schema.ts";
import { ANY, BOOLEAN, listOf, NULL, NUMBER, recordOf, STRING, UNDEFINED, type Type } from "../types/type.ts";
import { union } from "../types/union.ts";
import { MATH_CONSTANTS, MATH_OF_ONE, MATH_OF_TWO, NUMBER_CONSTANTS } from "./math.ts";

/** `"text"` is any value that can be joined into text. Parameters past `required` may be left out. */
export type Signature = { params: (Type | "text")[]; required: number; rest?: Type | "text"; result: Type };

function takes(params: Signature["params"], result: Type, required = params.length): Signature {
  return { params, required, result };
}

function table<Value>(entries: Record<string, Value>): ReadonlyMap<string, Value> {
  return new Map(Object.entries(entries));
}

function each(names: string, signature: Signature, prefix = ""): Record<string, Signature> {
  return Object.fromEntries(names.split(" ").map((name) => [prefix + name, signature]));
}

const text = (schema: JsonSchema): Type => typeOfSchema({ type: "string", ...schema });
const DECIMALS: JsonSchema = { type: "integer", minimum: 0, maximum: 100 };
const LOCALE: JsonSchema = { type: "string", pattern: "^[a-zA-Z]{2,3}(-[a-zA-Z0-9]{1,8})*$" };
const TIME = text({ format: "date-time" });
const ZONE = text({ format: "time-zone" });

export const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
export const DIFF_UNITS = ["days", "hours", "minutes", "seconds"];
export const PERIODS = ["day", "week", "month", "year"];

/** By the name as it is written. `Object`'s functions give types that follow their argument. */
export const FUNCTIONS = table<Signature>({
  ...each(`ceil floor round trunc ${MATH_OF_ONE.join(" ")}`, takes([NUMBER], NUMBER), "Math."),
  ...each("min max hypot", { params: [], required: 0, rest: NUMBER, result: NUMBER }, "Math."),
  ...each(MATH_OF_TWO.join(" "), takes([NUMBER, NUMBER], NUMBER), "Math."),
  Number: takes([ANY], NUMBER),
  String: takes(["text"], STRING),
  ...each(
    "Boolean Array.isArray Number.isInteger Number.isSafeInteger Number.isFinite Number.isNaN",
    takes([ANY], BOOLEAN),
  ),
  ...each("isNaN isFinite", takes([NUMBER], BOOLEAN)),
  ...each("parseInt Number.parseInt", takes([STRING, NUMBER], NUMBER, 1)),
  ...each("parseFloat Number.parseFloat", takes([STRING], NUMBER)),
  "JSON.parse": takes([STRING], ANY),
  "JSON.stringify": takes([ANY, union([NULL, UNDEFINED]), union([NUMBER, STRING])], STRING, 1),
  ...each("keys values entries", takes([ANY], ANY), "Object."),
  "Object.fromEntries": takes([listOf(listOf(ANY))], ANY),
  encodeURIComponent: takes(["text"], STRING),
  now: takes([], TIME),
  "dates.add": takes([STRING, text({ format: "time-shift" }), ZONE], TIME, 2),
  "dates.format": takes([STRING, text({ format: "date-pattern" }), ZONE], STRING, 2),
  "dates.diff": takes([STRING, STRING, text({ enum: DIFF_UNITS })], NUMBER),
  "dates.startOf": takes([STRING, text({ enum: PERIODS }), ZONE], TIME, 2),
  "dates.weekday": takes([STRING, ZONE], text({ enum: WEEKDAYS }), 1),
  "dates.day": takes([STRING, ZONE], text({ format: "date" }), 1),
  "numbers.format": takes([NUMBER, typeOfSchema({ properties: { decimals: DECIMALS, locale: LOCALE } })], STRING, 1),
  "numbers.currency": takes([NUMBER, text({ pattern: "^[A-Za-z]{3}$" }), text(LOCALE)], STRING, 2),
  "numbers.percent": takes([NUMBER, typeOfSchema(DECIMALS)], STRING, 1),
});

export const CONSTANTS = new Set([
  ...MATH_CONSTANTS.map((name) => `Math.${name}`),
  ...NUMBER_CONSTANTS.map((name) => `Number.${name}`),
  "NaN",
  "Infinity",
]);

/** The names that every expression can start from. */
export const LIBRARY_NAMES = new Set([...FUNCTIONS.keys()].map((name) => name.split(".")[0]!));

export const TEXT_METHODS = table<Signature>({
  ...each("includes startsWith endsWith", takes([STRING, NUMBER], BOOLEAN, 1)),
  ...each("indexOf lastIndexOf", takes([STRING, NUMBER], NUMBER, 1)),
  ...each("trim trimStart trimEnd toLowerCase toUpperCase toString", takes([], STRING)),
  ...each("replace replaceAll", takes([STRING, STRING], STRING)),
  ...each("padStart padEnd", takes([NUMBER, STRING], STRING, 1)),
  ...each("repeat charAt", takes([NUMBER], STRING)),
  charCodeAt: takes([NUMBER], NUMBER),
  split: takes([STRING, NUMBER], listOf(STRING), 1),
  slice: takes([NUMBER, NUMBER], STRING, 0),
  substring: takes([NUMBER, NUMBER], STRING, 1),
  at: takes([NUMBER], union([STRING, UNDEFINED])),
  concat: { params: [], required: 0, rest: STRING, result: STRING },
  localeCompare: takes([STRING, text(LOCALE), ANY], NUMBER, 1),
});

export const NUMBER_METHODS = table<Signature>({
  toFixed: takes([typeOfSchema(DECIMALS)], STRING, 0),
  toPrecision: takes([typeOfSchema({ ...DECIMALS, minimum: 1 })], STRING, 0),
  toString: takes([NUMBER], STRING, 0),
  toLocaleString: takes([text(LOCALE), recordOf(ANY)], STRING, 0),
});

export const BOOLEAN_METHODS = table<Signature>({ toString: takes([], STRING) });

/** Their types follow the list's, so they have no fixed signatures. */
export const LIST_METHODS = new Set(
  "includes indexOf lastIndexOf join slice concat at flat flatMap map filter find findIndex findLast findLastIndex some every reduce toSorted toReversed".split(
    " ",
  ),
);
