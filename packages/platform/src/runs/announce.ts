import { perPlatform, type Platform } from "../kernel/platform.ts";

const QUIET_MS = 250;

/** Topics that were announced a moment ago, and whether they have changed again since. */
const recent = perPlatform(() => new Map<string, boolean>());

/** Says that a topic has changed, at most a few times a second, and always after the last change. */
export function announce(platform: Platform, tenantId: string, topic: string): void {
  const topics = recent(platform);
  const key = `${tenantId}/${topic}`;
  if (topics.has(key)) return void topics.set(key, true);
  topics.set(key, false);
  platform.events.publish(tenantId, { topic, type: "changed" });
  setTimeout(() => {
    const changed = topics.get(key);
    topics.delete(key);
    if (changed) announce(platform, tenantId, topic);
  }, QUIET_MS).unref();
}

export function announceStatus(platform: Platform, tenantId: string, runId: string, status: string): void {
  platform.events.publish(tenantId, { topic: `run:${runId}`, type: "status", data: { status } });
  announce(platform, tenantId, "runs");
}
