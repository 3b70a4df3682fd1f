import { DateTime, IANAZone } from "luxon";
import { parseShift } from "../values/duration.ts";
import { type Call, type LibraryFunction, textArgument } from "./call.ts";
import { describeValue, EvaluationError, type Value } from "./value.ts";

const UNIT_MS: Record<string, number> = { days: 86_400_000, hours: 3_600_000, minutes: 60_000, seconds: 1000 };
const PERIODS = ["day", "week", "month", "year"] as const;
const WORK = 100;

/** A time with no offset is read in the zone. Feeds and mail headers write theirs in the style of RFC 2822. */
export function readTime(text: string, zone = "UTC"): DateTime | undefined {
  if (text.length > 100) return undefined;
  const options = { zone, locale: "en-US" };
  let time = DateTime.fromISO(text.replace(/^(\d{4}-\d\d-\d\d) /, "$1T"), options);
  if (!time.isValid) time = DateTime.fromRFC2822(text, options);
  return time.isValid ? time : undefined;
}

function timeArgument(args: Value[], position: number, zoneAt: number | undefined, call: Call): DateTime {
  call.budget.spend(WORK);
  const zone = zoneAt === undefined || args[zoneAt] === undefined ? "UTC" : textArgument(args, zoneAt, call);
  if (zone !== "UTC" && !IANAZone.create(zone).isValid) {
    throw new EvaluationError(`"${zone}" is not a time zone. Use a name such as Europe/London.`);
  }
  const value = args[position];
  const time = typeof value === "string" ? readTime(value, zone) : undefined;
  if (time) return time;
  const found = typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : describeValue(value);
  throw new EvaluationError(`${call.argument(position)} is ${found}, not a time such as 2027-03-01T09:00:00Z.`);
}

function toIso(time: DateTime): string {
  const text = time.toUTC().toISO();
  if (text === null) throw new EvaluationError("That time is too far away. Use a shorter span.");
  return text;
}

function oneOf<Option extends string>(value: Value, options: readonly Option[]): Option {
  if (options.includes(value as Option)) return value as Option;
  throw new EvaluationError(`The unit must be one of ${options.join(", ")}.`);
}

function add(args: Value[], call: Call): string {
  const time = timeArgument(args, 0, 2, call);
  const written = textArgument(args, 1, call);
  const shift = parseShift(written);
  if (!shift) throw new EvaluationError(`"${written}" is not a span of time such as 2d, -3h or 1mo.`);
  return toIso(time.plus(shift));
}

export const DATE_FUNCTIONS: Record<string, LibraryFunction> = {
  now: (_args, call) => call.now(),
  "dates.add": add,
  "dates.format": (args, call) => timeArgument(args, 0, 2, call).toFormat(textArgument(args, 1, call).slice(0, 1000)),
  "dates.diff": (args, call) =>
    (timeArgument(args, 0, undefined, call).toMillis() - timeArgument(args, 1, undefined, call).toMillis()) /
    UNIT_MS[oneOf(args[2], Object.keys(UNIT_MS))]!,
  "dates.startOf": (args, call) => toIso(timeArgument(args, 0, 2, call).startOf(oneOf(args[1], PERIODS))),
  "dates.weekday": (args, call) => timeArgument(args, 0, 1, call).toFormat("cccc"),
  "dates.day": (args, call) => timeArgument(args, 0, 1, call).toISODate(),
};
