import type { PollMemory } from "@heddle/connectors";
import { type Json, parseJson, stringifyJson } from "@heddle/language/values/json";
import type { Transaction } from "../database/database.ts";
import type { LiveTrigger } from "../generated/client.ts";
import { hashToken } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import { ownWrites } from "../runs/own-writes.ts";
import { appOf } from "./definition.ts";

/** Keys are stored hashed, since a feed's own ids can be any text of any length. */
export function openPollMemory(
  platform: Platform,
  { tenantId, workflowId, name, since }: LiveTrigger,
): PollMemory & { hasMore(): boolean; commit(tx: Transaction): Promise<void> } {
  const changed = new Map<string, Json>();
  let more = false;
  return {
    since: since.getTime(),
    async get(keys) {
      const byHash = new Map(keys.map((key) => [hashToken(key), key]));
      const { rows } = await platform.db.tenantSql(tenantId, (client) =>
        client.query<{ key: string; value: string }>(
          "SELECT key, value FROM poll_memory WHERE workflow_id = $1 AND key = ANY($2)",
          [workflowId, [...byHash.keys()]],
        ),
      );
      const found = new Map(rows.map(({ key, value }) => [byHash.get(key) as string, parseJson(value)]));
      for (const key of keys) if (changed.has(key)) found.set(key, changed.get(key) as Json);
      return found;
    },
    set: (key, value) => void changed.set(key, value),
    moreToRead: () => void (more = true),
    hasMore: () => more,
    ownWrites: (after) => ownWrites(platform, tenantId, workflowId, appOf(name), after),
    async commit(tx) {
      if (changed.size === 0) return;
      const keys = [...changed.keys()].map(hashToken);
      const values = [...changed.values()].map((value) => stringifyJson(value));
      await tx.$executeRaw`
        INSERT INTO poll_memory SELECT ${tenantId}, ${workflowId}, * FROM unnest(${keys}::text[], ${values}::text[])
        ON CONFLICT (workflow_id, key) DO UPDATE SET value = excluded.value`;
    },
  };
}
