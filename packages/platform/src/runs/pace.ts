import { LRUCache } from "lru-cache";
import { perPlatform, type Platform } from "../kernel/platform.ts";

const MINUTE_MS = 60_000;
/** A workflow that uses less than this share of the limit is not what exceeded it. */
const SMALL_SHARE = 0.05;

type Use = { started: number; held: number; minutesOver: number };
type Minute = { endsAt: number; started: number; workflows: Map<string, Use>; before: Map<string, Use> | undefined };

export type Pace =
  | { over: false }
  /** `held` counts this minute's events that were over; `minutesOver`, such minutes in a row. */
  | { over: true; held: number; minutesOver: number; retryAfterSeconds: number };

const minutes = perPlatform(() => new LRUCache<string, Minute>({ max: 20_000 }));

function minuteOf(platform: Platform, tenantId: string): Minute {
  const now = Date.now();
  const last = minutes(platform).get(tenantId);
  if (last && now < last.endsAt) return last;
  const before = last && now < last.endsAt + MINUTE_MS ? last.workflows : undefined;
  const minute = { endsAt: now + MINUTE_MS, started: 0, workflows: new Map(), before };
  minutes(platform).set(tenantId, minute);
  return minute;
}

/** Counts one event against its workspace's runs a minute, in this process. */
export function takePace(platform: Platform, tenantId: string, workflowId: string): Pace {
  const limit = platform.settings.runsPerMinute;
  const minute = minuteOf(platform, tenantId);
  let use = minute.workflows.get(workflowId);
  if (!use) minute.workflows.set(workflowId, (use = { started: 0, held: 0, minutesOver: 0 }));
  if (minute.started < limit || (minute.started < 2 * limit && use.started < limit * SMALL_SHARE)) {
    minute.started++;
    use.started++;
    return { over: false };
  }
  if (use.held++ === 0) use.minutesOver = (minute.before?.get(workflowId)?.minutesOver ?? 0) + 1;
  const retryAfterSeconds = Math.ceil((minute.endsAt - Date.now()) / 1000);
  return { over: true, held: use.held, minutesOver: use.minutesOver, retryAfterSeconds };
}

/** How many more runs the workspace may start this minute. */
export function roomLeft(platform: Platform, tenantId: string): number {
  return Math.max(platform.settings.runsPerMinute - minuteOf(platform, tenantId).started, 0);
}

export function useRoom(platform: Platform, tenantId: string, count: number): void {
  minuteOf(platform, tenantId).started += count;
}

export function forgivePace(platform: Platform, tenantId: string, workflowId: string): void {
  const minute = minuteOf(platform, tenantId);
  minute.workflows.delete(workflowId);
  minute.before?.delete(workflowId);
}
