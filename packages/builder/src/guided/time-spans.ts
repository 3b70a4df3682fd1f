const SECONDS_IN: Record<string, number> = { second: 1, minute: 60, hour: 3600, day: 86_400 };
const UNIT = /\b(second|minute|hour|day)s\b/i;
const SPAN = /(?<![\d,.])(\d[\d,]*(?:\.\d+)?)[ -]?(second|minute|hour|day)s?\b/gi;

/** The time spans in a text, in the unit that a field is named for: "10 minutes" is 600 for "Length in seconds". */
export function spansFor(field: string, text: string): { label: string; value: number }[] {
  const unit = UNIT.exec(field)?.[1]?.toLowerCase();
  if (!unit) return [];
  return Array.from(text.matchAll(SPAN), ([label, amount, said]) => ({
    label,
    value: (Number(amount!.replaceAll(",", "")) * SECONDS_IN[said!.toLowerCase()]!) / SECONDS_IN[unit]!,
  }));
}
