import { Cron } from "croner";
import { DateTime, IANAZone, type Zone } from "luxon";
import { parseDuration } from "../values/duration.ts";
import type { Schedule } from "./schedule.ts";
import { DAY_MS, firstInstantOf, instantsOf, parseWallTime, wallTimeAt } from "./wall-clock.ts";

function cronTicks(line: string, zone: Zone, after: number, count: number): number[] {
  const cron = new Cron(line, { utcOffset: 0 });
  // As in cron itself: "every 15 minutes" follows real time through a clock change, and "at 01:30" runs once.
  const followsRealTime = /^\s*(\*|\S+\s+\*|@hourly)/.test(line);
  const ticks = new Set<number>();
  let latest = -Infinity;
  // When the clock is about to go back, readings earlier than the present one are still to come.
  let wall = Math.min(wallTimeAt(zone, after), wallTimeAt(zone, after + DAY_MS) - DAY_MS);
  for (let next = cron.nextRun(new Date(wall)); next; next = cron.nextRun(new Date(wall))) {
    wall = next.getTime();
    const first = firstInstantOf(zone, wall);
    if (ticks.size >= count && first > latest) break;
    for (const instant of followsRealTime ? instantsOf(zone, wall) : [first]) {
      if (instant <= after) continue;
      if (ticks.size < count) latest = Math.max(latest, instant);
      ticks.add(instant);
    }
  }
  return [...ticks].toSorted((a, b) => a - b).slice(0, count);
}

function intervalTicks(schedule: Schedule & { every: string }, zone: Zone, after: number, count: number): number[] {
  const span = parseDuration(schedule.every);
  if (!span) return [];
  const start = schedule.start ? parseWallTime(zone, schedule.start) : wallTimeAt(zone, after);
  const origin = firstInstantOf(zone, start);
  if (Number.isNaN(origin)) return [];
  // Days keep the time of day through a clock change; hours and minutes are real time.
  const inDays = span % DAY_MS === 0 && /[dw]/.test(schedule.every);
  const ticks: number[] = [];
  for (let round = Math.max(0, Math.floor((after - origin) / span) - 1); ticks.length < count; round++) {
    const tick = inDays ? firstInstantOf(zone, start + round * span) : origin + round * span;
    if (tick > after) ticks.push(tick);
  }
  return ticks;
}

function ticksAfter(schedule: Schedule, after: number, count: number): number[] {
  const zone = IANAZone.create(schedule.timeZone ?? "UTC");
  if (!zone.isValid) return [];
  const instantOf = (text: string): number => firstInstantOf(zone, parseWallTime(zone, text));
  const { cron, every, at, start } = schedule;
  if (cron) return cronTicks(cron, zone, Math.max(after, start ? instantOf(start) - 1 : after), count);
  if (every) return intervalTicks({ ...schedule, every }, zone, after, count);
  return at && instantOf(at) > after ? [instantOf(at)] : [];
}

/** The next times that a schedule fires. It throws for a cron line that the checker would refuse. */
export function nextTicks(schedule: Schedule, after: Date, count: number): Date[] {
  const wanted = Math.min(count, schedule.stopAfter ?? count);
  return wanted > 0 ? ticksAfter(schedule, after.getTime(), wanted).map((tick) => new Date(tick)) : [];
}

/** The last tick up to `now`, given one that is known to be due. After an outage, only this one runs. */
export function latestTick(schedule: Schedule, due: Date, now: Date): Date {
  let [latest, bound] = [due.getTime(), now.getTime()];
  for (let probe = latest; probe < bound; probe = Math.floor((latest + bound) / 2)) {
    const [next] = ticksAfter(schedule, probe, 1);
    if (next !== undefined && next <= bound) latest = next;
    else bound = probe;
  }
  return new Date(latest);
}

/** An interval with no start counts from the moment when it is switched on. */
export function anchorSchedule(schedule: Schedule, now: Date): Schedule {
  if (!schedule.every || schedule.start) return schedule;
  const start = DateTime.fromJSDate(now, { zone: schedule.timeZone ?? "UTC" }).toISO({ includeOffset: false });
  return { ...schedule, start: start ?? undefined };
}
