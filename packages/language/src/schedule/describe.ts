import cronstrue from "cronstrue";
import type { Schedule } from "./schedule.ts";

const UNITS: Record<string, string> = { s: "second", m: "minute", h: "hour", d: "day", w: "week" };

function describeSpan(span: string): string {
  const words = span.replaceAll(/([\d.]+)\s*([smhdw])(?![a-z])/g, (_, amount: string, unit: string) => {
    return `${amount} ${UNITS[unit]}${amount === "1" ? "" : "s"} `;
  });
  return words.trim().replace(/^1 (?=\w+$)/, "");
}

const describeLocalTime = (time: string): string => time.replace(/T(\d\d:\d\d)(:00)?$/, " at $1");

function describeRhythm({ cron, every, at }: Schedule): string {
  if (every) return `Every ${describeSpan(every)}`;
  if (at) return `Once, on ${describeLocalTime(at)}`;
  if (!cron) return "On a schedule";
  try {
    const words = cronstrue.toString(cron, { use24HourTimeFormat: true });
    // With both a day of the month and a weekday, either is enough.
    return words.replace(/^At \d\d:\d\d$/, "$& every day").replace(", and on ", ", and also on ");
  } catch {
    return `On the schedule ${cron}`;
  }
}

/** "At 08:00, Monday through Friday (Europe/Warsaw), stopping after 3 runs". */
export function describeSchedule(schedule: Schedule): string {
  const { start, timeZone = "UTC", stopAfter } = schedule;
  const from = start ? `, from ${describeLocalTime(start)}` : "";
  const stop = stopAfter ? `, stopping after ${stopAfter} ${stopAfter === 1 ? "run" : "runs"}` : "";
  return `${describeRhythm(schedule)}${from} (${timeZone})${stop}`;
}
