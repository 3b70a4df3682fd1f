import { latestTick } from "@heddle/language";
import type { LiveTrigger } from "../generated/client.ts";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { advanceTrigger } from "./advance.ts";
import { poll } from "./poll.ts";
import { scheduleOf, upcomingTicks } from "./schedule.ts";
import type { TriggerRef } from "./timer.ts";

const MOST_TRIES = 5;

function loadTrigger(platform: Platform, { tenantId, workflowId }: TriggerRef): Promise<LiveTrigger | null> {
  return platform.db.tenant(tenantId, (tx) => tx.liveTrigger.findFirst({ where: { workflowId, active: true } }));
}

function fireSchedule(platform: Platform, trigger: LiveTrigger, due: Date): Promise<boolean> {
  const now = new Date();
  const schedule = scheduleOf(trigger);
  const scheduledAt = latestTick(schedule, due, now).toISOString();
  const fired = trigger.fired + 1;
  return advanceTrigger(platform, trigger, {
    progress: { fired, nextAt: upcomingTicks({ ...trigger, fired }, now, 1)[0] ?? null },
    events: [{ key: scheduledAt, data: { scheduledAt, timeZone: schedule.timeZone ?? "UTC" } }],
  });
}

const lines = perPlatform(() => new Map<string, Promise<unknown>>());

/** Overlapping ticks are safe, but only one of them counts, so within a process they take turns. */
function inTurn<Result>(platform: Platform, { workflowId }: TriggerRef, work: () => Promise<Result>): Promise<Result> {
  const line = lines(platform);
  const turn = (line.get(workflowId) ?? Promise.resolve()).then(work, work).finally(() => {
    if (line.get(workflowId) === turn) line.delete(workflowId);
  });
  line.set(workflowId, turn);
  return turn;
}

/** Fires or polls if that is due. It gives the milliseconds until the next time, or `null` if there is none. */
export function tickTrigger(platform: Platform, ref: TriggerRef): Promise<number | null> {
  return inTurn(platform, ref, async () => {
    let trigger = await loadTrigger(platform, ref);
    if (trigger?.nextAt && trigger.nextAt <= new Date()) {
      await (trigger.delivery === "poll" ? poll(platform, trigger) : fireSchedule(platform, trigger, trigger.nextAt));
      trigger = await loadTrigger(platform, ref);
    }
    return trigger?.nextAt ? Math.max(0, trigger.nextAt.getTime() - Date.now()) : null;
  });
}

async function pollAhead(platform: Platform, ref: TriggerRef): Promise<void> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const trigger = await loadTrigger(platform, ref);
    if (trigger?.delivery !== "poll" || (await poll(platform, trigger))) return;
  }
}

/** Polls every trigger of an app without waiting for its time, when Heddle knows that something has changed there. */
export async function pollNow(platform: Platform, tenantId: string, app: string): Promise<void> {
  const where = { tenantId, active: true, delivery: "poll", name: { startsWith: `${app}.` } };
  const select = { tenantId: true, workflowId: true };
  const refs = await platform.db.tenant(tenantId, (tx) => tx.liveTrigger.findMany({ where, select }));
  await Promise.all(refs.map((ref) => inTurn(platform, ref, () => pollAhead(platform, ref))));
}
