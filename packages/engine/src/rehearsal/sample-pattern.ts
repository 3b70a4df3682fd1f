import type { SetToken, Tokens } from "ret";
// The package's own entry has other exports at run time than its types say.
import { tokenizer } from "ret/dist/tokenizer.js";
import { types } from "ret/dist/types/types.js";

const LONGEST_PATTERN = 2000;
const LONGEST_TEXT = 10_000;
const PLAIN_CODES = Array.from("1Aa0-_. ", (character) => character.charCodeAt(0));

/** A text that should match a pattern, with open-ended parts repeated so many times. Look-arounds are passed over. */
export function textLike(pattern: string, repeats: number): string | undefined {
  function write(token: Tokens): string {
    switch (token.type) {
      case types.ROOT:
      case types.GROUP:
        if ("followedBy" in token || "notFollowedBy" in token) return "";
        return (token.options?.at(-1) ?? token.stack ?? []).reduce(
          (text, part) => (text + write(part)).slice(0, LONGEST_TEXT),
          "",
        );
      case types.REPETITION: {
        const part = write(token.value);
        return part.repeat(Math.min(Math.max(token.min, repeats), token.max, LONGEST_TEXT / (part.length || 1)));
      }
      case types.SET:
      case types.CHAR:
        return String.fromCharCode([...PLAIN_CODES, ...firstCodes(token)].find((code) => holds(token, code)) ?? 0);
      default:
        return "";
    }
  }
  try {
    return pattern.length <= LONGEST_PATTERN ? write(tokenizer(pattern)) : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function firstCodes(token: SetToken): number[] {
  if (token.type === types.SET) return token.set.flatMap(firstCodes);
  return [token.type === types.RANGE ? token.from : token.value];
}

function holds(token: SetToken, code: number): boolean {
  if (token.type === types.SET) return token.set.some((part) => holds(part, code)) !== token.not;
  return token.type === types.RANGE ? token.from <= code && code <= token.to : token.value === code;
}
