import { constantValue } from "../../tree/constants.ts";
import type { ObjectExpression } from "../../tree/expression.ts";
import { inputAt } from "../../tree/expressions.ts";
import { parseDuration } from "../../values/duration.ts";
import { FORMATS } from "../../values/formats.ts";
import type { Context } from "../context.ts";

/** What a schedule's schema cannot say. */
export function checkSchedule(context: Context, input: ObjectExpression): void {
  const text = (key: string): string | undefined => {
    const value = constantValue(inputAt(input, key));
    return typeof value === "string" ? value : undefined;
  };
  const refuse = (key: string, message: string): void =>
    void context.report({ code: "invalid-value", at: inputAt(input, key), input: key, message });
  const [first, second] = ["cron", "every", "at"].filter((key) => text(key) !== undefined);
  if (!first) {
    const message =
      'The schedule does not say when to run. Give it cron ("0 8 * * 1-5"), every ("2d") or at ("2027-03-01T09:00").';
    return void context.report({ code: "missing-input", input: "cron", message });
  }
  if (second) return refuse(second, `A schedule takes only one of cron, every and at. Remove ${first} or ${second}.`);
  if (first === "every" && parseDuration(text(first)!)! < 1000)
    return refuse(first, 'A schedule cannot run more often than every second. Use "1s" or longer.');
  for (const key of ["at", "start"]) {
    const time = text(key);
    if (time === undefined || FORMATS.get("date-time")!.accepts(time)) continue;
    refuse(key, `There is no such time as ${time}. Write a real date and time, such as "2027-03-01T09:00".`);
  }
}
