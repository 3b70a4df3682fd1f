import { calculate, type Arithmetic } from "../evaluate/operators.ts";
import { NUMBER, type Type } from "./type.ts";

/** The number that a value must be, if it can be only one. */
export function soleNumber(type: Type): number | undefined {
  const value = type.kind === "number" && type.values?.length === 1 ? type.values[0] : undefined;
  return typeof value === "number" ? value : undefined;
}

/** Worked out when both sides are known, so that `24 * 60` is held to a range as `1440` is. */
export function resultOfArithmetic(operator: Arithmetic, left: Type, right: Type): Type {
  const [a, b] = [soleNumber(left), soleNumber(right)];
  const value = a === undefined || b === undefined ? NaN : Number(calculate(operator, a, b));
  return Number.isFinite(value) ? { kind: "number", values: [value], written: "widened" } : NUMBER;
}
