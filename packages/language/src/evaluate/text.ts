import { checkSize } from "./limits.ts";
import { describeValue, EvaluationError, type Value } from "./value.ts";

/** Names the expression that gave a value. It is only called to report a failure. */
export type Naming = () => string;

/** A value as JavaScript joins it into text, unless that would read "undefined", "null", "NaN" or "[object Object]". */
export function toText(value: Value, name: Naming): string {
  if (typeof value === "string") return value;
  if (typeof value === "boolean" || typeof value === "bigint" || Number.isFinite(value)) return String(value);
  if (Array.isArray(value)) {
    checkSize(value, "This list");
    return value.map((item) => toText(item, () => `An item of ${name()}`)).join(",");
  }
  const remedy =
    value === null || value === undefined
      ? "Give it a fallback with ??, or check it first."
      : typeof value === "number"
        ? "Check the numbers that it is made from."
        : "Pick one of its fields, or use JSON.stringify.";
  throw new EvaluationError(`${name()} is ${describeValue(value)}, so it cannot be joined into text. ${remedy}`);
}

/** What JavaScript compares or counts with, found without calling anything that the data could supply. */
export function toPrimitive(value: Value): Exclude<Value, object> {
  if (typeof value !== "object" || value === null) return value;
  if (!Array.isArray(value)) return "[object Object]";
  checkSize(value, "This list");
  return value.map(toPrimitive).join(",");
}

export function toNumber(value: Value): number {
  return typeof value === "number" ? value : Number(toPrimitive(value));
}

export function toOptionalNumber(value: Value): number | undefined {
  return value === undefined ? undefined : toNumber(value);
}
