import type { Connector } from "@heddle/connectors";
import type { Platform } from "../kernel/platform.ts";
import type { ConnectionHead } from "./find.ts";

/**
 * Reserves this connection's next free moment, across processes, and says how long it is until then. A limit that an
 * admin set spaces calls evenly, so no minute holds more. A connector's own limit lets its whole allowance go at once.
 */
export async function reserveCall(
  platform: Platform,
  tenantId: string,
  connector: Connector,
  head: ConnectionHead,
): Promise<number> {
  const limit = head.callsPerMinute ? { calls: 1, perMs: 60_000 / head.callsPerMinute } : connector.rateLimit;
  if (!limit) return 0;
  const { rows } = await platform.db.tenantSql(tenantId, (client) =>
    client.query<{ ahead: number }>({
      name: "connection-pace",
      text: `UPDATE connection SET next_call_at = greatest(next_call_at, clock_timestamp()) + $2 * interval '1 ms' WHERE id = $1
             RETURNING (extract(epoch FROM next_call_at - clock_timestamp()) * 1000)::float8 AS ahead`,
      values: [head.id, limit.perMs / limit.calls],
    }),
  );
  return Math.max(0, Math.round((rows[0]?.ahead ?? 0) - limit.perMs));
}
