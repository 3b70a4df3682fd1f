import { type Call, type LibraryFunction, textArgument } from "./call.ts";
import { toOptionalNumber, toText } from "./text.ts";
import { describeValue, EvaluationError, isObject, type Value } from "./value.ts";

const MOST_FORMATS = 200;
const LONGEST_KEPT = 500;
const formats = new Map<string, Intl.NumberFormat>();

export function formatNumber(number: Value, locale: Value, options: Intl.NumberFormatOptions, call: Call): string {
  if (typeof number !== "bigint" && !Number.isFinite(number)) {
    throw new EvaluationError(`${call.argument(0)} is ${describeValue(number)}, so it cannot be shown as a number.`);
  }
  const language = toText(locale ?? "en-US", () => "The locale");
  const key = language + JSON.stringify(options);
  let known = formats.get(key);
  call.budget.spend(known ? 20 : 1000);
  if (!known) {
    if (formats.size >= MOST_FORMATS) formats.clear();
    known = new Intl.NumberFormat(language, options);
    call.budget.text(key.length);
    if (key.length <= LONGEST_KEPT) formats.set(key, known);
  }
  return known.format(number as number | bigint);
}

function withDecimals(decimals: Value): Intl.NumberFormatOptions {
  const digits = toOptionalNumber(decimals);
  return { minimumFractionDigits: digits, maximumFractionDigits: digits };
}

export const NUMBER_FUNCTIONS: Record<string, LibraryFunction> = {
  "numbers.format"([number, options], call) {
    const { decimals, locale } = isObject(options) ? options : {};
    return formatNumber(number, locale, withDecimals(decimals), call);
  },
  "numbers.currency": (args, call) =>
    formatNumber(args[0], args[2], { style: "currency", currency: textArgument(args, 1, call) }, call),
  "numbers.percent": ([fraction, decimals], call) =>
    formatNumber(fraction, undefined, { style: "percent", ...withDecimals(decimals) }, call),
};
