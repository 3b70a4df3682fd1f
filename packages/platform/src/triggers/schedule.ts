import { anchorSchedule, nextTicks, parseJson, type Schedule } from "@heddle/language";
import type { LiveTrigger } from "../generated/client.ts";

type Progress = Pick<LiveTrigger, "input" | "since" | "fired">;

export function scheduleOf({ input, since }: Progress): Schedule {
  return anchorSchedule(parseJson(input) as Schedule, since);
}

export function upcomingTicks(trigger: Progress, after: Date, count: number): Date[] {
  const schedule = scheduleOf(trigger);
  return nextTicks(schedule, after, Math.min(count, (schedule.stopAfter ?? Infinity) - trigger.fired));
}
