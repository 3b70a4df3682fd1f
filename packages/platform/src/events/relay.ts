import { setTimeout as sleep } from "node:timers/promises";
import { parseJson, stringifyJson } from "@heddle/language/values/json";
import pg from "pg";
import type { Logger } from "pino";
import { newId } from "../kernel/ids.ts";
import type { LiveEvent } from "./events.ts";

const CHANNEL = "heddle_events";
/** Postgres refuses a payload of 8,000 bytes. */
const MAX_PAYLOAD_BYTES = 7800;
/** A notification takes a database-wide lock, so a busy process sends few, full ones. */
const BATCH_MS = 20;
const RECONNECT_MS = 1000;

type Options = { url: string; pool: pg.Pool; log: Logger; deliver(tenantId: string, event: LiveEvent): void };
type Relay = { send(tenantId: string, event: LiveEvent): void; close(): Promise<void> };

/** Carries events between processes through LISTEN and NOTIFY. */
export async function openRelay({ url, pool, log, deliver }: Options): Promise<Relay> {
  const origin = newId("process");
  let queue: string[] = [];
  let sending: Promise<void> | undefined;
  let closed = false;
  let client = await listen();

  async function listen(): Promise<pg.Client> {
    const next = new pg.Client({ connectionString: url, keepAlive: true });
    next.on("error", (error) => log.warn({ err: error }, "The connection for live events was lost"));
    next.on("notification", ({ payload }) => {
      if (!payload || payload.startsWith(origin)) return;
      const batch = parseJson(payload.slice(payload.indexOf("["))) as [string, LiveEvent][];
      for (const [tenantId, event] of batch) deliver(tenantId, event);
    });
    await next.connect();
    await next.query(`LISTEN ${CHANNEL}`);
    return next.once("end", reconnect);
  }

  async function reconnect(): Promise<void> {
    await sleep(RECONNECT_MS, undefined, { ref: false });
    if (closed) return;
    client = await listen().catch(() => (void reconnect(), client));
    if (closed) await client.end();
  }

  async function drain(): Promise<void> {
    while (queue.length > 0) {
      await sleep(BATCH_MS);
      // The number keeps Postgres from folding two equal payloads into one.
      const payloads = pack(queue).map((batch, index) => `${origin} ${index}[${batch}]`);
      queue = [];
      await pool
        .query(`SELECT pg_notify('${CHANNEL}', payload) FROM unnest($1::text[]) AS payload`, [payloads])
        .catch((error: unknown) => log.warn({ err: error }, "Live events could not be sent to other processes"));
    }
    sending = undefined;
  }

  return {
    send(tenantId, event) {
      if (closed) return;
      const whole = stringifyJson([tenantId, event]);
      const fits = Buffer.byteLength(whole) <= MAX_PAYLOAD_BYTES;
      queue.push(fits ? whole : stringifyJson([tenantId, { topic: event.topic, type: event.type }]));
      sending ??= drain();
    },
    async close() {
      closed = true;
      await sending;
      await client.end();
    },
  };
}

function pack(items: string[]): string[][] {
  const batches: string[][] = [];
  let room = 0;
  for (const item of items) {
    const size = Buffer.byteLength(item) + 1;
    if (size > room) {
      batches.push([]);
      room = MAX_PAYLOAD_BYTES;
    }
    batches.at(-1)?.push(item);
    room -= size;
  }
  return batches;
}
