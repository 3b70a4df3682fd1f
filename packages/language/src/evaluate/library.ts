import { MATH_CONSTANTS, MATH_OF_ONE, MATH_OF_TWO, NUMBER_CONSTANTS } from "../library/math.ts";
import { parseJson, stringifyJson } from "../values/json.ts";
import { type Call, type LibraryFunction, table, textArgument } from "./call.ts";
import { DATE_FUNCTIONS } from "./dates.ts";
import { checkSize } from "./limits.ts";
import { NUMBER_FUNCTIONS } from "./numbers.ts";
import { toNumber, toOptionalNumber, toPrimitive, toText } from "./text.ts";
import { describeValue, EvaluationError, setOwn, type Value, type ValueObject } from "./value.ts";

const ROUNDING = ["ceil", "floor", "round", "trunc"] as const;

const mathFunctions = Object.fromEntries<LibraryFunction>([
  ...[...MATH_OF_ONE, ...MATH_OF_TWO].map(
    (name) => [`Math.${name}`, ([x, y]: Value[]) => Math[name](toNumber(x), toNumber(y))] as const,
  ),
  ...ROUNDING.map(
    (name) => [`Math.${name}`, ([x]: Value[]) => (typeof x === "bigint" ? x : Math[name](toNumber(x)))] as const,
  ),
]);

/** Folded, since a spread list can be longer than the stack allows. */
function extreme(name: "min" | "max"): LibraryFunction {
  return (args) =>
    args.reduce<number | bigint>((best, next) => {
      if (typeof best !== "bigint" && typeof next !== "bigint") return Math[name](best, toNumber(next));
      const other = typeof next === "bigint" ? next : toNumber(next);
      return Number.isNaN(other) || (name === "min" ? other < best : other > best) ? other : best;
    }, Math[name]());
}

function listFields(name: "keys" | "values" | "entries"): LibraryFunction {
  return ([value], call) => {
    if (value === null || value === undefined) {
      throw new EvaluationError(`${call.argument(0)} is ${value}, so it has no fields. Give it a fallback with ?? {}.`);
    }
    if (typeof value === "string") call.budget.items(value.length);
    const fields = Object[name](value) as Value[];
    call.budget.spend(fields.length * 2);
    return fields;
  };
}

function fromEntries([entries]: Value[], call: Call): Value {
  if (!Array.isArray(entries) || !entries.every((entry) => Array.isArray(entry))) {
    throw new EvaluationError(`${call.argument(0)} must be a list of [key, value] pairs.`);
  }
  call.budget.spend(entries.length * 2);
  const object: ValueObject = {};
  for (const [key, value] of entries) {
    setOwn(
      object,
      toText(key, () => `A key in ${call.argument(0)}`),
      value,
    );
  }
  return object;
}

function parse(args: Value[], call: Call): Value {
  if (args[0] === null) return null;
  const text = textArgument(args, 0, call);
  call.budget.spend(text.length >> 3);
  let value: Value;
  try {
    value = parseJson(text);
  } catch {
    throw new EvaluationError(`${call.argument(0)} is not valid JSON, so JSON.parse cannot read it.`);
  }
  checkSize(value, call.argument(0));
  return value;
}

function stringify([value, replacer, indent]: Value[], call: Call): Value {
  if (replacer !== undefined && replacer !== null) {
    throw new EvaluationError(`The second argument of JSON.stringify must be null, not ${describeValue(replacer)}.`);
  }
  if (value === undefined) return undefined;
  call.budget.spend(checkSize(value, "This value") >> 3);
  const text = stringifyJson(value, toPrimitive(indent) as number | undefined);
  call.budget.text(text.length);
  return text;
}

const readInteger: LibraryFunction = ([text, radix]) => parseInt(String(toPrimitive(text)), toOptionalNumber(radix));
const readFloat: LibraryFunction = ([text]) => parseFloat(String(toPrimitive(text)));

/** By the name as it is written: `Math.round`, `now`. */
export const LIBRARY_FUNCTIONS = table<LibraryFunction>({
  ...mathFunctions,
  "Math.min": extreme("min"),
  "Math.max": extreme("max"),
  "Math.hypot": (args) => Math.hypot(...args.map((arg) => toNumber(arg))),
  Number: (args) => (args.length === 0 ? 0 : typeof args[0] === "bigint" ? args[0] : toNumber(args[0])),
  "Number.isInteger": ([value]) => typeof value === "bigint" || Number.isInteger(value),
  "Number.isSafeInteger": ([value]) => Number.isSafeInteger(value),
  "Number.isFinite": ([value]) => typeof value === "bigint" || Number.isFinite(value),
  "Number.isNaN": ([value]) => Number.isNaN(value),
  "Number.parseInt": readInteger,
  "Number.parseFloat": readFloat,
  isNaN: ([value]) => Number.isNaN(toNumber(value)),
  isFinite: ([value]) => Number.isFinite(toNumber(value)),
  parseInt: readInteger,
  parseFloat: readFloat,
  String: (args, call) => (args.length === 0 ? "" : textArgument(args, 0, call)),
  Boolean: ([value]) => Boolean(value),
  "Array.isArray": ([value]) => Array.isArray(value),
  "JSON.parse": parse,
  "JSON.stringify": stringify,
  "Object.keys": listFields("keys"),
  "Object.values": listFields("values"),
  "Object.entries": listFields("entries"),
  "Object.fromEntries": fromEntries,
  encodeURIComponent(args, call) {
    const text = encodeURIComponent(textArgument(args, 0, call).toWellFormed());
    call.budget.text(text.length);
    return text;
  },
  ...DATE_FUNCTIONS,
  ...NUMBER_FUNCTIONS,
});

export const LIBRARY_CONSTANTS = table<number>({
  ...Object.fromEntries(MATH_CONSTANTS.map((name) => [`Math.${name}`, Math[name]])),
  ...Object.fromEntries(NUMBER_CONSTANTS.map((name) => [`Number.${name}`, Number[name]])),
  NaN,
  Infinity,
});
