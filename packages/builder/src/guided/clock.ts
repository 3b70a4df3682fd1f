import { withoutSpans } from "./amounts.ts";
import { mentions } from "./wording.ts";

const CLOCK_TIME =
  /\b(noon|midnight)\b|(?<![\p{L}\d:.,$€£-])(\d{1,2})(?:[:.h](\d\d))?(?::\d\d)?(?: ?([ap])\.?m\b|([ap])\b)?(?![\d\p{L}%]|,\d)/giu;

/** `hours` has the likelier reading first. A bare number is not certain to be a time. */
type ClockTime = { text: string; hours: number[]; minute: number; isCertain: boolean };

export function clockTimes(words: string): ClockTime[] {
  const isLate = mentions(words, "evening") || mentions(words, "afternoon") || mentions(words, "night");
  return Array.from(withoutSpans(words).matchAll(CLOCK_TIME), ([text, word, digits = "", minute, long, short]) => {
    const [hour, half] = [Number(digits), (long ?? short)?.toLowerCase()];
    const isEither = !digits.startsWith("0") && (hour < 7 || (isLate && hour < 12));
    const hours = word
      ? [word.toLowerCase() === "noon" ? 12 : 0]
      : half && hour <= 12
        ? [(hour % 12) + (half === "p" ? 12 : 0)]
        : isEither
          ? [hour + 12, hour]
          : [hour];
    return { text, hours, minute: Number(minute ?? 0), isCertain: Boolean(word ?? half ?? minute) };
  }).filter(({ hours, minute }) => hours[0]! < 24 && minute < 60);
}

const ZONES_BY_WORD: Record<string, string> = {
  UTC: "UTC GMT",
  "America/New_York": "ET EST EDT Eastern",
  "America/Chicago": "CT CST CDT Central",
  "America/Denver": "MT MST MDT Mountain",
  "America/Los_Angeles": "PT PST PDT Pacific",
  "Europe/London": "UK BST",
  "Europe/Paris": "CET CEST",
};

/** The time zones whose city or usual name is among some words. */
export function zonesIn(words: string): { name: string; text: string }[] {
  const spaced = ` ${words.toLowerCase().replace(/\P{L}+/gu, " ")} `;
  return ["UTC", ...Intl.supportedValuesOf("timeZone")].flatMap((name) => {
    const names = [
      name.slice(name.lastIndexOf("/") + 1).replaceAll("_", " "),
      ...(ZONES_BY_WORD[name]?.split(" ") ?? []),
    ];
    const text = names.find((each) => spaced.includes(` ${each.toLowerCase()} `));
    return text ? [{ name, text }] : [];
  });
}
