import { fullFormats } from "ajv-formats/dist/formats.js";
import { Cron } from "croner";
import { parseDuration, parseShift } from "./duration.ts";

type Format = { accepts: (text: string) => boolean; wanted: string };

function standard(name: keyof typeof fullFormats, wanted: string): Format {
  const format = fullFormats[name] as RegExp | { validate: RegExp | ((text: string) => boolean) };
  const test = format instanceof RegExp ? format : format.validate;
  return { accepts: test instanceof RegExp ? (text) => test.test(text) : test, wanted };
}

function isCronLine(text: string): boolean {
  if (!/^(@\w+|\S+( +\S+){4})$/.test(text.trim())) return false;
  try {
    // A line such as `0 0 30 2 *` is well formed, and never comes.
    return new Cron(text.trim()).nextRun(new Date(0)) !== null;
  } catch {
    return false;
  }
}

const knownZones = new Set(["UTC"]);

function isTimeZone(text: string): boolean {
  if (knownZones.has(text)) return true;
  try {
    new Intl.DateTimeFormat("en", { timeZone: text });
    knownZones.add(text);
    return true;
  } catch {
    return false;
  }
}

const DATE_TIME = standard("iso-date-time", 'a date and time, such as "2027-03-01T09:00:00Z"');
const URL_FORMAT: Format = {
  accepts: (text) => URL.canParse(text),
  wanted: 'a full address, such as "https://example.com/a"',
};

/** Formats that are not listed here are hints, and accept any text. */
export const FORMATS = new Map<string, Format>([
  [
    "email",
    {
      // Looser than the standard's ASCII form, since real addresses hold any letters.
      accepts: (text) => /^[^\s@,;<>]{1,64}@[^\s@,;<>.]+(\.[^\s@,;<>.]+)+$/.test(text),
      wanted: 'an email address, such as "name@example.com"',
    },
  ],
  ["uri", URL_FORMAT],
  ["url", URL_FORMAT],
  ["date", standard("date", 'a date, such as "2027-03-01"')],
  ["time", standard("iso-time", 'a time of day, such as "09:00:00"')],
  // People leave the seconds out.
  [
    "date-time",
    { ...DATE_TIME, accepts: (text) => DATE_TIME.accepts(text.replace(/^(.{11}\d\d:\d\d)(?!:)/, "$1:00")) },
  ],
  ["uuid", standard("uuid", "a UUID")],
  ["ipv4", standard("ipv4", "an IPv4 address")],
  ["ipv6", standard("ipv6", "an IPv6 address")],
  ["hostname", standard("hostname", "a host name")],
  [
    "cron",
    {
      accepts: isCronLine,
      wanted: 'a cron line of five fields (minute, hour, day, month, weekday), such as "0 8 * * 1-5"',
    },
  ],
  ["time-zone", { accepts: isTimeZone, wanted: 'a time zone, such as "Europe/London"' }],
  [
    "time-span",
    {
      accepts: (text) => parseDuration(text) !== undefined,
      wanted: 'a span of time, such as "30s", "10m", "2h" or "2d"',
    },
  ],
  [
    "time-shift",
    {
      accepts: (text) => parseShift(text) !== undefined,
      wanted: 'a span of time, such as "2d", "-3h" or "1mo"',
    },
  ],
  [
    "date-pattern",
    {
      // Other libraries' `YYYY` would be printed as those letters.
      accepts: (text) => !text.replace(/'[^']*'/g, "").includes("YY"),
      wanted: 'a pattern with yyyy for the year and dd for the day, such as "yyyy-MM-dd HH:mm"',
    },
  ],
]);
