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
