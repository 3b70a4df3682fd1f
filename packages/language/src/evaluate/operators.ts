import { toNumber, toPrimitive } from "./text.ts";
import type { Value } from "./value.ts";

export type Arithmetic = "+" | "-" | "*" | "/" | "%" | "**";
export type Ordering = "<" | "<=" | ">" | ">=";

const LARGEST_EXACT = 10n ** 100n;

export function isArithmetic(operator: string): operator is Arithmetic {
  return /^([-+*/%]|\*\*)$/.test(operator);
}

export function isOrdering(operator: string): operator is Ordering {
  return operator === "<" || operator === "<=" || operator === ">" || operator === ">=";
}

export function compare(operator: Ordering, left: Value, right: Value): boolean {
  const [a, b] = [toPrimitive(left), toPrimitive(right)] as [number, number];
  switch (operator) {
    case "<":
      return a < b;
    case "<=":
      return a <= b;
    case ">":
      return a > b;
    case ">=":
      return a >= b;
  }
}

/** A large integer keeps its digits for as long as the result is a whole number too. */
function calculateExactly(operator: Arithmetic, left: Value, right: Value): bigint | undefined {
  const isWhole = (value: Value): value is number | bigint => typeof value === "bigint" || Number.isInteger(value);
  if (!isWhole(left) || !isWhole(right)) return undefined;
  const [a, b] = [BigInt(left), BigInt(right)];
  if (operator === "+") return a + b;
  if (operator === "-") return a - b;
  if (operator === "*") return a * b;
  if (operator === "**" || b === 0n) return undefined;
  return operator === "%" ? a % b : a % b === 0n ? a / b : undefined;
}

export function calculate(operator: Arithmetic, left: Value, right: Value): number | bigint {
  if (typeof left === "bigint" || typeof right === "bigint") {
    const exact = calculateExactly(operator, left, right);
    if (exact !== undefined) {
      const rounded = Number(exact);
      return Number.isSafeInteger(rounded) || Math.abs(rounded) > LARGEST_EXACT ? rounded : exact;
    }
  }
  const [a, b] = [toNumber(left), toNumber(right)];
  switch (operator) {
    case "+":
      return a + b;
    case "-":
      return a - b;
    case "*":
      return a * b;
    case "/":
      return a / b;
    case "%":
      return a % b;
    case "**":
      return a ** b;
  }
}

/** Whether `+` joins text, as it does unless both sides count as numbers. */
export function joinsAsText(value: Value): boolean {
  return typeof value === "string" || (typeof value === "object" && value !== null);
}
