import { countTokens as count } from "gpt-tokenizer/encoding/o200k_base";

/** The tokens in a value's JSON form, in OpenAI's o200k encoding. */
export function countTokens(value: unknown): number {
  return count(JSON.stringify(value) ?? "", { disallowedSpecial: new Set() });
}
