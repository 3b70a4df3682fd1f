/** JSON, and what an expression can add to it: `undefined` and numbers that are not finite. */
export type Value = undefined | null | boolean | number | bigint | string | Value[] | ValueObject;
export type ValueObject = { [key: string]: Value };

/** The workflow's own fault, in words for its author. */
export class EvaluationError extends Error {
  override readonly name = "EvaluationError";
}

export function isObject(value: Value): value is ValueObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isNumeric(value: Value): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

/** Never the value itself, which may be a secret. */
export function describeValue(value: Value): string {
  if (value === undefined || value === null) return String(value);
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (isNumeric(value)) return "a number";
  if (typeof value === "string") return "text";
  if (typeof value === "boolean") return "true or false";
  return Array.isArray(value) ? "a list" : "an object";
}

/** Plain assignment to `__proto__` would change the prototype. */
export function setOwn(object: ValueObject, key: string, value: Value): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Only a value's own data: a length, a position or a field. */
export function readOwn(value: NonNullable<Value>, key: string | number): Value {
  if (typeof value !== "object" && typeof value !== "string") return undefined;
  return Object.hasOwn(value as object, key) ? (value as ValueObject)[key] : undefined;
}
