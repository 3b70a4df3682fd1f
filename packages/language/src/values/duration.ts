const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const PART = /(\d{1,12}(?:\.\d{1,6})?)(ms|s|m|h|d|w) ?/gy;

/** Milliseconds in a span such as `500ms`, `10m`, `2d` or `1h30m`; `undefined` if it is not one. */
export function parseDuration(text: string): number | undefined {
  let total = 0;
  let read = 0;
  for (const [part, amount, unit] of text.matchAll(PART)) {
    total += Number(amount) * UNIT_MS[unit!]!;
    read += part.length;
  }
  return read > 0 && read === text.length ? Math.round(total) : undefined;
}

const CALENDAR = /^([+-]?)(?:(\d{1,4})y ?)?(?:(\d{1,5})mo ?)?(.*)$/s;
const WHOLE_DAYS = /(?<![\d.])(\d+)([dw])/g;

/** A move in time, such as `-3h` or `1y6mo`. Months and days follow the calendar, so they are kept apart from the rest. */
export function parseShift(text: string): { months: number; days: number; milliseconds: number } | undefined {
  const [, mark, years, months, span = ""] = CALENDAR.exec(text)!;
  const total = span === "" && (years || months) ? 0 : parseDuration(span);
  if (total === undefined) return undefined;
  let days = 0;
  for (const [, count, unit] of span.matchAll(WHOLE_DAYS)) days += Number(count) * (unit === "w" ? 7 : 1);
  const sign = mark === "-" ? -1 : 1;
  return {
    months: sign * (12 * Number(years ?? 0) + Number(months ?? 0)),
    days: sign * days,
    milliseconds: sign * (total - days * UNIT_MS.d!),
  };
}
