import { DateTime, type Zone } from "luxon";

/** A reading of a local clock, as the epoch milliseconds that it would be in UTC. */
export type WallTime = number;

export const DAY_MS = 86_400_000;

const offsetMs = (zone: Zone, instant: number): number => zone.offset(instant) * 60_000;

export function wallTimeAt(zone: Zone, instant: number): WallTime {
  return instant + offsetMs(zone, instant);
}

/** A time that names its own offset is an instant; any other is read off the zone's clock. */
export function parseWallTime(zone: Zone, text: string): WallTime {
  const time = DateTime.fromISO(text, { zone: "utc" }).toMillis();
  return /T.*(Z|[+-]\d\d(:?\d\d)?)$/i.test(text) ? wallTimeAt(zone, time) : time;
}

/** When the clock shows this reading: twice in a repeated hour, and never in a skipped one. */
export function instantsOf(zone: Zone, wall: WallTime): number[] {
  const offsets = new Set([offsetMs(zone, wall - DAY_MS), offsetMs(zone, wall + DAY_MS)]);
  return [...offsets].map((offset) => wall - offset).filter((instant) => wallTimeAt(zone, instant) === wall);
}

/** The first moment at which the clock shows this reading or, if it skips it, a later one. */
export function firstInstantOf(zone: Zone, wall: WallTime): number {
  const [first] = instantsOf(zone, wall);
  if (first !== undefined) return first;
  let [before, after] = [wall - DAY_MS, wall + DAY_MS];
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    if (wallTimeAt(zone, middle) < wall) before = middle;
    else after = middle;
  }
  return after;
}
