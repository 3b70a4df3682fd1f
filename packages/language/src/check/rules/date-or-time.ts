import type { Scalar } from "../../types/type.ts";

const PROBLEMS = new Map([
  ["date-time to date", "must be a date with no time of day. Write dates.day(…), with a time zone if it matters."],
  ["date to date-time", 'must have a time of day, and this is only a date. Write dates.startOf(…, "day", zone).'],
]);

/** Both are text, and neither is ever a valid one of the other. */
export function dateTimeClash(source: Scalar, targets: Scalar[]): string | undefined {
  const wanted = targets[0]!.schema?.format;
  if (!source.schema?.format || targets.some(({ schema }) => schema?.format !== wanted)) return undefined;
  return PROBLEMS.get(`${source.schema.format} to ${wanted}`);
}
