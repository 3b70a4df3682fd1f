import { isInteger, parse, type ParseOptions, stringify } from "lossless-json";

/** Data as workflows see it. An integer too large for a number is a `bigint`, so it keeps its digits. */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json | undefined };

const LONG_INTEGER = /(?:^|[:,[\s])-?\d{16,}(?:\.0+)?\s*(?:[,\]}]|$)/;

function readNumber(digits: string): number | bigint {
  const value = Number(digits);
  if (Number.isSafeInteger(value)) return value;
  // Exports from spreadsheets and decimal columns end whole numbers with `.0`.
  const whole = digits.replace(/\.0+$/, "");
  return isInteger(whole) ? BigInt(whole) : value;
}

const AS_NATIVE: ParseOptions = { parseNumber: readNumber, onDuplicateKey: ({ newValue }) => newValue };

export function parseJson(text: string): Json {
  // The native parser is several times faster, and exact unless the text holds a long integer.
  return (LONG_INTEGER.test(text) ? parse(text, null, AS_NATIVE) : JSON.parse(text)) as Json;
}

export function stringifyJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, null, indent) ?? "null";
  } catch {
    // The native writer refuses a bigint.
    return stringify(value, null, indent) ?? "null";
  }
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function jsonOrUndefined(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}
