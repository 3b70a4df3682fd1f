import type { Schedule } from "@heddle/language";

export type RhythmKind = "daily" | "weekdays" | "weekly" | "monthly" | "interval" | "once" | "cron";

/** A schedule as its form shows it. `days` are cron's weekdays, or one day of the month. */
export type Rhythm = { kind: RhythmKind; time: string; days: number[] };

const DEFAULT_TIME = "09:00";

export function readRhythm({ cron, every, at }: Schedule): Rhythm {
  const blank = { time: DEFAULT_TIME, days: [1] };
  if (cron === undefined) return { kind: at !== undefined && every === undefined ? "once" : "interval", ...blank };
  const [, minute, hour, date, week] = /^(\d\d?) (\d\d?) (\*|\d\d?) \* (\*|[0-7](?:[,-][0-7])*)$/.exec(cron) ?? [];
  if (!minute || !hour || (date !== "*" && week !== "*")) return { kind: "cron", ...blank };
  const time = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  if (date !== "*") return { kind: "monthly", time, days: [Number(date)] };
  if (week === "*" || week === "1-5") return { kind: week === "*" ? "daily" : "weekdays", time, days: [1] };
  const days = week!.split(",").flatMap((range) => {
    const [first, last = first!] = range.split("-").map(Number);
    return Array.from({ length: last - first! + 1 }, (_, offset) => (first! + offset) % 7);
  });
  return { kind: "weekly", time, days };
}

export function cronOf({ kind, time, days }: Rhythm): string {
  const [hour, minute] = time.split(":").map(Number);
  const week = kind === "weekdays" ? "1-5" : kind === "weekly" ? days.toSorted().join(",") : "*";
  return `${minute} ${hour} ${kind === "monthly" ? days[0] : "*"} * ${week}`;
}

/** The schedule after another kind is picked. It keeps the time of day, the zone and the limit. */
export function withKind(schedule: Schedule, kind: RhythmKind): Schedule {
  const { timeZone, stopAfter, cron } = schedule;
  const { time } = readRhythm(schedule);
  const tomorrow = `${new Date(Date.now() + 86_400_000).toISOString().slice(0, 10)}T${time}`;
  if (kind === "once") return { at: tomorrow, timeZone };
  if (kind === "interval") return { every: "1h", timeZone, stopAfter };
  return { cron: (kind === "cron" && cron) || cronOf({ kind, time, days: [1] }), timeZone, stopAfter };
}
