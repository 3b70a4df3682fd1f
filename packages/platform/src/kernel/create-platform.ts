import { mkdir } from "node:fs/promises";
import { Client, Connection } from "@temporalio/client";
import { pino } from "pino";
import { openDatabase } from "../database/database.ts";
import { migrate } from "../database/migrate.ts";
import { openEvents } from "../events/events.ts";
import { forwardToPubNub } from "../events/pubnub.ts";
import { createMailer } from "../mail/mailer.ts";
import { createKeyIfMissing } from "../secrets/keyring.ts";
import type { Settings } from "../settings/settings.ts";
import type { Platform } from "./platform.ts";
import { temporalConnection } from "./temporal-connection.ts";

export async function createPlatform(settings: Settings): Promise<Platform> {
  const log = pino({ level: settings.logLevel, base: undefined }, process.stderr);
  await mkdir(settings.dataDir, { recursive: true, mode: 0o700 });
  createKeyIfMissing(settings);
  const installation = await migrate(settings.databaseUrl);

  const db = openDatabase(installation.logins, settings.databasePoolSize, log);
  const events = await openEvents(installation.logins.system, db.systemPool, log);
  const connection = Connection.lazy(temporalConnection(settings));
  const cleanUps: (() => unknown)[] = [() => db.close(), () => connection.close(), () => events.close()];

  const platform: Platform = {
    settings,
    log,
    db,
    events,
    temporal: new Client({ connection, namespace: settings.temporalNamespace }),
    taskQueue: settings.taskQueue ?? installation.id,
    mail: createMailer(settings, log),
    onClose: (cleanUp) => void cleanUps.push(cleanUp),
    async close() {
      for (let cleanUp = cleanUps.pop(); cleanUp; cleanUp = cleanUps.pop()) {
        try {
          await cleanUp();
        } catch (error) {
          log.warn({ err: error }, "A clean-up failed at shutdown");
        }
      }
    },
  };
  if (settings.pubnubSecretKey) forwardToPubNub(platform);
  return platform;
}
