import { validateValue } from "@heddle/language";
import type { IntentValue } from "../conversation/shapes.ts";
import { addressesIn, type Evidence, evidenceOf, numbersIn } from "./evidence.ts";

type Value = Omit<IntentValue, "shown">;

/** Whether a cron line's time of day could be what a quote with digits in it says. */
function cronFitsQuote(cron: string, quote: string): boolean {
  const said = numbersIn(quote);
  const [, hours = ""] = cron.split(/\s+/);
  const named = /^\d+$/.test(hours) ? Number(hours) : undefined;
  // "On the 1st at noon" has a number that is not the hour, so only a cron line that uses none of them is wrong.
  const used = numbersIn(cron.replace(/[^\d]+/g, ";"));
  return (
    said.length === 0 ||
    said.some((number) => used.includes(number) || (named !== undefined && (number + 12) % 24 === named))
  );
}

/**
 * Why a value in a restated task cannot stand, if it cannot. `said` is the person's own words; `known` adds who they
 * are, what lookups found for their words, and the open workflow.
 */
export function faultInValue({ name, kind, value, quote }: Value, said: Evidence, known: Evidence): string | undefined {
  const subject = `The value "${name}"`;
  if (quote !== null && !said.hasText(quote))
    return `${subject} quotes words that the person did not write. Copy their words exactly.`;
  const invented = addressesIn(value).find((address) => !known.hasAddress(address));
  if (invented) return `${subject} holds ${invented}, which the person never gave. Ask them.`;
  if (kind === "recipient" && !known.hasName(value))
    return `${subject} is "${value}", which is not how the person named it. Use their own words, or ask.`;
  if (kind === "place" && quote === null && !known.hasName(value)) return `${subject} was not given. Ask the person.`;
  if (kind === "schedule") {
    if (validateValue({ type: "string", format: "cron" }, value).length > 0)
      return `${subject} must be a five-field cron line.`;
    if (quote !== null && !cronFitsQuote(value, quote)) return `${subject} does not match the time in "${quote}".`;
  }
  if (kind === "threshold") {
    if (value.trim() === "" || !Number.isFinite(Number(value))) return `${subject} must be a plain number.`;
    if (quote !== null && /\d/.test(quote) && !evidenceOf([quote]).hasNumber(Number(value)))
      return `${subject} is not the number in "${quote}".`;
  }
  return undefined;
}
