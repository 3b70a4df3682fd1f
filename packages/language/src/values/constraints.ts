import { RE2JS } from "re2js";
import type { JsonSchema } from "../catalog/schema.ts";
import { FORMATS } from "./formats.ts";
import { stringifyJson } from "./json.ts";

const patterns = new Map<string, RE2JS | null>();

/**
 * Patterns come from tenants, and JavaScript's own engine can take hours over one, so they run on RE2.
 * `null` is for one that RE2 cannot express, such as a look-ahead, which then constrains nothing.
 */
export function compilePattern(source: string): RE2JS | null {
  let pattern = patterns.get(source);
  if (pattern !== undefined) return pattern;
  try {
    pattern = source.length <= 2000 ? RE2JS.compile(RE2JS.translateRegExp(source)) : null;
  } catch {
    pattern = null;
  }
  if (patterns.size > 500) patterns.clear();
  patterns.set(source, pattern);
  return pattern;
}

export function showValue(value: unknown): string {
  const text = stringifyJson(value);
  return text.length > 60 ? `${text.slice(0, 57)}…` : text;
}

export function showValues(values: readonly unknown[], most = 12): string {
  const shown = values.slice(0, most).map(showValue).join(", ");
  return values.length > most ? `${shown} and ${values.length - most} more` : shown;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** What a text must be and is not, as the end of a sentence. */
export function textProblem(schema: JsonSchema, text: string): string | undefined {
  const { minLength, maxLength, format, pattern } = schema;
  const known = format === undefined ? undefined : FORMATS.get(format);
  if (known && !known.accepts(text)) return `must be ${known.wanted}`;
  if (minLength !== undefined && text.length < minLength * 2 && Array.from(text).length < minLength) {
    return minLength === 1 ? "must not be empty" : `must have at least ${minLength} characters`;
  }
  if (maxLength !== undefined && text.length > maxLength && Array.from(text).length > maxLength) {
    return `must have at most ${counted(maxLength, "character")}`;
  }
  if (typeof pattern === "string" && compilePattern(pattern)?.test(text) === false) {
    return `must match the pattern ${pattern}`;
  }
  return undefined;
}

export function numberProblem(schema: JsonSchema, value: number | bigint): string | undefined {
  const { minimum, maximum, exclusiveMinimum: above, exclusiveMaximum: below, multipleOf } = schema;
  if (typeof minimum === "number" && value < minimum) return `must be at least ${minimum}`;
  if (typeof maximum === "number" && value > maximum) return `must be at most ${maximum}`;
  if (typeof above === "number" && value <= above) return `must be more than ${above}`;
  if (typeof below === "number" && value >= below) return `must be less than ${below}`;
  if (typeof multipleOf === "number" && multipleOf > 0) {
    const times = Number(value) / multipleOf;
    if (Math.abs(times - Math.round(times)) > 1e-6) return `must be a multiple of ${multipleOf}`;
  }
  return undefined;
}

export function lengthProblem(schema: JsonSchema, length: number): string | undefined {
  const { minItems, maxItems } = schema;
  if (minItems !== undefined && length < minItems) return `must have at least ${counted(minItems, "item")}`;
  if (maxItems !== undefined && length > maxItems) return `must have at most ${counted(maxItems, "item")}`;
  return undefined;
}
