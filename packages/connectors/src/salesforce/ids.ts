import { StepError } from "../kit/index.ts";

const SUFFIX_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ012345";

/** The 18-character form, whose last three characters say which of the others are upper case. */
export function caseSafeId(id: string): string {
  if (!/^[a-zA-Z\d]{15}(?:[a-zA-Z\d]{3})?$/.test(id)) {
    throw new StepError("refused", `"${id}" is not a Salesforce id, which has 15 or 18 letters and digits.`);
  }
  if (id.length === 18) return id;
  const suffix = [0, 5, 10].map((start) => {
    const bits = Array.from(id.slice(start, start + 5), (character, place) =>
      /[A-Z]/.test(character) ? 1 << place : 0,
    );
    return SUFFIX_LETTERS[bits.reduce((sum, bit) => sum + bit)];
  });
  return id + suffix.join("");
}
