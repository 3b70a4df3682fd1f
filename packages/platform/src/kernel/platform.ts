import type { Client } from "@temporalio/client";
import type { Logger } from "pino";
import type { Database } from "../database/database.ts";
import type { Events } from "../events/events.ts";
import type { Mailer } from "../mail/mailer.ts";
import type { Settings } from "../settings/settings.ts";

export type Platform = {
  settings: Settings;
  log: Logger;
  db: Database;
  temporal: Client;
  /** Unique to the database, so it also serves as a prefix for ids on a shared Temporal server. */
  taskQueue: string;
  events: Events;
  mail: Mailer;
  /** Runs at `close`, latest first, while the database is still open. */
  onClose(cleanUp: () => unknown): void;
  close(): Promise<void>;
};

/** State that an area keeps for each platform, made at first use. */
export function perPlatform<State>(create: (platform: Platform) => State): (platform: Platform) => State {
  const states = new WeakMap<Platform, State>();
  return (platform) => {
    if (!states.has(platform)) states.set(platform, create(platform));
    return states.get(platform) as State;
  };
}
