import { type Call, type Method, table, textArgument } from "./call.ts";
import { checkSize, MOST_ITEMS } from "./limits.ts";
import { formatNumber } from "./numbers.ts";
import { toNumber, toOptionalNumber, toText } from "./text.ts";
import { isObject, type Value } from "./value.ts";

function search(name: "includes" | "startsWith" | "endsWith" | "indexOf" | "lastIndexOf"): Method<string> {
  return (text, args, call) => text[name](textArgument(args, 0, call), toOptionalNumber(args[1]));
}

function pad(name: "padStart" | "padEnd"): Method<string> {
  return (text, args, call) => {
    const length = toNumber(args[0]);
    call.budget.text(Math.max(length, 0) || 0);
    return text[name](length, args[1] === undefined ? undefined : textArgument(args, 1, call));
  };
}

function replace(name: "replace" | "replaceAll"): Method<string> {
  return (text, args, call) => {
    const [pattern, replacement] = [textArgument(args, 0, call), textArgument(args, 1, call)];
    const matches = name === "replace" ? 1 : text.split(pattern).length;
    // $` and $' each stand for as much as the whole text.
    const copies = replacement.match(/\$[`']/g)?.length ?? 0;
    const echoes = replacement.match(/\$&/g)?.length ?? 0;
    call.budget.text(text.length + matches * (replacement.length + copies * text.length + echoes * pattern.length));
    return text[name](pattern, replacement);
  };
}

function split(text: string, args: Value[], call: Call): Value {
  if (args[0] === undefined) return [text];
  const limit = Math.min((toOptionalNumber(args[1]) ?? -1) >>> 0, MOST_ITEMS + 1);
  const parts = text.split(textArgument(args, 0, call), limit);
  call.budget.items(parts.length);
  return parts;
}

export const TEXT_METHODS = table<Method<string>>({
  includes: search("includes"),
  startsWith: search("startsWith"),
  endsWith: search("endsWith"),
  indexOf: search("indexOf"),
  lastIndexOf: search("lastIndexOf"),
  trim: (text) => text.trim(),
  trimStart: (text) => text.trimStart(),
  trimEnd: (text) => text.trimEnd(),
  split,
  slice: (text, [from, to]) => text.slice(toOptionalNumber(from), toOptionalNumber(to)),
  substring: (text, [from, to]) => text.substring(toNumber(from), toOptionalNumber(to)),
  toLowerCase: (text) => text.toLowerCase(),
  toUpperCase: (text) => text.toUpperCase(),
  replace: replace("replace"),
  replaceAll: replace("replaceAll"),
  padStart: pad("padStart"),
  padEnd: pad("padEnd"),
  repeat(text, [count], call) {
    call.budget.text(Math.max(text.length * toNumber(count), 0) || 0);
    return text.repeat(toNumber(count));
  },
  at: (text, [position]) => text.at(toNumber(position)),
  charAt: (text, [position]) => text.charAt(toNumber(position)),
  charCodeAt: (text, [position]) => text.charCodeAt(toNumber(position)),
  concat(text, args, call) {
    const parts = args.map((_, position) => textArgument(args, position, call));
    call.budget.text(parts.reduce((length, part) => length + part.length, text.length));
    return text + parts.join("");
  },
  // The locale is fixed, so that every worker and browser sorts alike.
  localeCompare: (text, args, call) =>
    text.localeCompare(
      textArgument(args, 0, call),
      args[1] === undefined ? "en" : textArgument(args, 1, call),
      isObject(args[2]) ? args[2] : undefined,
    ),
  toString: (text: string) => text,
});

export const NUMBER_METHODS = table<Method<number | bigint>>({
  toFixed(number, [digits], call) {
    toText(number, call.target);
    if (typeof number === "number") return number.toFixed(toNumber(digits));
    return `${number}${(0).toFixed(toNumber(digits)).slice(1)}`;
  },
  toPrecision(number, [digits], call) {
    toText(number, call.target);
    return Number(number).toPrecision(toOptionalNumber(digits));
  },
  toLocaleString(number: number | bigint, [locale, options]: Value[], call: Call) {
    toText(number, call.target);
    checkSize(options, "The format");
    return formatNumber(number, locale, isObject(options) ? options : {}, call);
  },
  toString(number: number | bigint, [radix]: Value[], call: Call) {
    toText(number, call.target);
    return number.toString(toOptionalNumber(radix));
  },
});

export const BOOLEAN_METHODS = table<Method<boolean>>({ toString: (value: boolean) => String(value) });
