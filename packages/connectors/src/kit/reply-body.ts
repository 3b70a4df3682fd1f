import { type Json, parseJson } from "@heddle/language/values/json";
import { StepError } from "./step-error.ts";

export const MAX_REPLY_BYTES = 10 * 1024 * 1024;
export const MAX_REPLY_DEPTH = 100;

const utf8 = new TextDecoder();

export function isJsonType(mediaType: string): boolean {
  return /[/+]json\s*(;|$)/i.test(mediaType);
}

export function decodeText(bytes: Uint8Array, contentType: string): string {
  const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1];
  if (!charset || /^utf-?8$/i.test(charset)) return utf8.decode(bytes);
  try {
    return new TextDecoder(charset).decode(bytes);
  } catch {
    throw new StepError("refused", `The reply is in a character set that Heddle cannot read: ${charset}.`);
  }
}

export function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isDeeperThan(child, levels - 1));
}

/** JSON with its big integers whole, or `undefined` if the text is not JSON. */
export function tryParseReply(text: string): Json | undefined {
  try {
    const value = parseJson(text);
    if (text.length <= MAX_REPLY_DEPTH * 2 || !isDeeperThan(value, MAX_REPLY_DEPTH)) return value;
  } catch (error) {
    if (!(error instanceof RangeError)) return undefined;
  }
  throw new StepError("refused", `The reply is nested more than ${MAX_REPLY_DEPTH} levels deep.`);
}
