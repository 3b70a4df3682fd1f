import { EvaluationError, type Value } from "./value.ts";

const MOST_TEXT = 32_000_000;
export const MOST_ITEMS = 1_000_000;
export const MOST_DEPTH = 200;
const MOST_WORK = 10_000_000;

/** A running total of work, for a caller that evaluates many expressions. */
export type Meter = { spent: number };

/** What one expression may still do. A unit is about one operation, or one item or 32 characters copied. */
export class Budget {
  readonly #meter: Meter;
  readonly #most: number;

  constructor(meter: Meter = { spent: 0 }) {
    this.#meter = meter;
    this.#most = meter.spent + MOST_WORK;
  }

  spend(units: number): void {
    if ((this.#meter.spent += units) > this.#most) {
      throw new EvaluationError("This expression does too much work. Split it into steps, or give it less data.");
    }
  }

  /** Called before a text of this length is made or searched. */
  text(length: number): void {
    if (length > MOST_TEXT) {
      throw new EvaluationError("This text would be longer than 32 million characters. Make it shorter.");
    }
    this.spend(length >> 5);
  }

  /** Called before a list of this length is made or searched. */
  items(length: number): void {
    if (length > MOST_ITEMS) {
      throw new EvaluationError("This list would have more than 1,000,000 items. Work on it in parts.");
    }
    this.spend(length >> 1);
  }
}

/** About how long a value's JSON is. It stops counting past `most`, so shared parts cannot make it slow. */
export function weigh(value: Value, most = MOST_TEXT, depth = 0): number {
  if (typeof value === "string") return value.length + 2;
  if (typeof value !== "object" || value === null) return 4;
  if (depth > MOST_DEPTH) return Infinity;
  let size = 4;
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length && size <= most; at++) size += weigh(value[at], most - size, depth + 1);
    return size;
  }
  for (const key in value) {
    size += key.length + 4 + weigh(value[key], most - size, depth + 1);
    if (size > most) break;
  }
  return size;
}

/** Refuses a value that is too large or too deep to store or send, and gives its weight. */
export function checkSize(value: Value, what: string): number {
  const size = weigh(value);
  if (size <= MOST_TEXT) return size;
  throw new EvaluationError(`${what} is over 32 MB, or nested more than ${MOST_DEPTH} deep. Keep only what is needed.`);
}
