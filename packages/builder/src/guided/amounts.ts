const SCALES: Record<string, number> = { k: 1e3, thousand: 1e3, m: 1e6, million: 1e6 };
const SECONDS_IN: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const SPAN =
  /(?<![\w,.:$€£])(?:(\d[\d,]*(?:\.\d+)?)[ -]?|(an?|one) )(sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?|weeks?|(?<=\d)[hdw])\b/gi;

/** Reads "50,000" and "$50k" as numbers. */
export function readNumber(text: string): number | undefined {
  const plain = text
    .trim()
    .toLowerCase()
    .replace(/[, ](?=\d{3}(?!\d))/g, "");
  const [, digits, scale = ""] = /^[$€£]?\s*(-?\d+(?:\.\d+)?) ?(k|m|thousand|million|%)?$/.exec(plain) ?? [];
  return digits === undefined ? undefined : Number((Number(digits) * (SCALES[scale] ?? 1)).toPrecision(15));
}

/** `span` is as the language writes it, such as "10m". */
type Span = { label: string; span: string; seconds: number };

export function spansIn(text: string): Span[] {
  return Array.from(text.matchAll(SPAN), ([label, digits = "1", , word]) => {
    const [amount, unit] = [Number(digits.replaceAll(",", "")), word![0]!.toLowerCase()];
    return { label, span: `${amount}${unit}`, seconds: amount * SECONDS_IN[unit]! };
  });
}

export const withoutSpans = (text: string): string => text.replace(SPAN, "");

/** The time spans in a text, in the unit that a field is named for: "10 minutes" is 600 for "Length in seconds". */
export function spansFor(field: string, text: string): { label: string; value: number }[] {
  const unit = /\b(second|minute|hour|day)s\b/i.exec(field)?.[1]?.[0]?.toLowerCase();
  return unit ? spansIn(text).map(({ label, seconds }) => ({ label, value: seconds / SECONDS_IN[unit]! })) : [];
}
