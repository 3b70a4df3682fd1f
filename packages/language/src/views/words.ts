import { parseShift } from "../values/duration.ts";
import type { JsonSchema } from "../catalog/schema.ts";

/** A name from code as plain words: `StageName` gives "stage name", and `Renewal_Date__c` "renewal date". */
export function nameInWords(name: string): string {
  const words = name
    .replace(/__[cr]$/, "")
    .replace(/(\p{Ll})([\p{Lu}\p{N}])|(\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, "$1$3 $2")
    .split(/[\s_]+/)
    .filter(Boolean);
  return words.map((word) => (/^\p{Lu}{2,}s?$/u.test(word) ? word : word.toLowerCase())).join(" ") || name;
}

/** A choice goes by its label, and one such as `newEmployee` is spelt out. Any other is shown as the service has it. */
export function choiceInWords(choice: string, schema?: JsonSchema): string {
  const label = schema?.["x-labels"]?.[choice] ?? schema?.["x-choices"]?.[choice]?.title;
  if (typeof label === "string") return label;
  return /^[a-z]+([A-Z][a-z]+)+$/.test(choice) ? capitalize(nameInWords(choice)) : choice;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function listInWords(items: string[], last = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

const UNITS: Record<string, string> = {
  ms: "millisecond",
  s: "second",
  m: "minute",
  h: "hour",
  d: "day",
  w: "week",
  mo: "month",
  y: "year",
};

/** "1h30m" gives "1 hour 30 minutes". Anything that is not a time span comes back as it is. */
export function durationInWords(text: string): string {
  if (parseShift(text) === undefined) return text;
  const parts = text.matchAll(/([\d.]+)(ms|mo|[smhdwy])/g);
  return Array.from(parts, ([, amount, unit]) => counted(Number(amount), UNITS[unit!]!)).join(" ");
}
