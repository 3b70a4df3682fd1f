import type { JsonObject } from "@heddle/language";
import type pg from "pg";
import type { Logger } from "pino";
import { openRelay } from "./relay.ts";

/** A hint that something changed. The database is the truth, so a lost hint costs only a refetch. */
export type LiveEvent = { topic: string; type: string; data?: JsonObject };

type Listener = (event: LiveEvent, tenantId: string) => void;

export type Events = {
  /** Call it after the change has been committed. It never throws and never waits. */
  publish(tenantId: string, event: LiveEvent): void;
  /** Hears one topic of one tenant, from every process. Returns the way to stop. */
  subscribe(tenantId: string, topic: string, listener: Listener): () => void;
  /** Hears every tenant's events from every process, as a cache needs to. */
  subscribeAll(listener: Listener): () => void;
  /** Hears only what this process publishes, so that each event is forwarded once. */
  onPublish(listener: Listener): () => void;
  close(): Promise<void>;
};

const EVERYTHING = "everything";
const PUBLISHED_HERE = "published here";

export async function openEvents(url: string, pool: pg.Pool, log: Logger): Promise<Events> {
  const listeners = new Map<string, Set<Listener>>();

  function listen(key: string, listener: Listener): () => void {
    const group = listeners.get(key) ?? new Set();
    listeners.set(key, group.add(listener));
    return () => {
      if (group.delete(listener) && group.size === 0) listeners.delete(key);
    };
  }

  function tell(key: string, tenantId: string, event: LiveEvent): void {
    for (const listener of listeners.get(key) ?? []) {
      try {
        listener(event, tenantId);
      } catch (error) {
        log.error({ err: error, topic: event.topic }, "An event listener failed");
      }
    }
  }

  function deliver(tenantId: string, event: LiveEvent): void {
    tell(EVERYTHING, tenantId, event);
    tell(`${tenantId}/${event.topic}`, tenantId, event);
  }

  const relay = await openRelay({ url, pool, log, deliver });
  return {
    publish(tenantId, event) {
      deliver(tenantId, event);
      tell(PUBLISHED_HERE, tenantId, event);
      relay.send(tenantId, event);
    },
    subscribe: (tenantId, topic, listener) => listen(`${tenantId}/${topic}`, listener),
    subscribeAll: (listener) => listen(EVERYTHING, listener),
    onPublish: (listener) => listen(PUBLISHED_HERE, listener),
    close: relay.close,
  };
}
