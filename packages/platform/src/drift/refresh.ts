import { findConnector } from "@heddle/connectors";
import { loadCatalog } from "../catalog/load.ts";
import { reexamine } from "../connections/examine.ts";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { recheckWorkflows } from "./recheck.ts";

/** A server that announces changes without end is read no more often than this. */
const ANNOUNCEMENT_GAP_MS = 2000;
const DUE_AT_ONCE = 20;
const CLAIM_MINUTES = 5;

type Connected = { id: string; name: string; connector: string };

/** Tells every process and browser, then looks for workflows that the change has broken. */
export async function catalogChanged(platform: Platform, tenantId: string): Promise<void> {
  platform.events.publish(tenantId, { topic: "catalog", type: "changed" });
  await recheckWorkflows(platform, tenantId);
}

export type Refreshed = { snapshot: string; failures: { connection: string; message: string }[] };

export async function refreshCatalog(
  platform: Platform,
  tenantId: string,
  { app }: { app?: string } = {},
): Promise<Refreshed> {
  const rows = await platform.db.tenant(tenantId, (tx) =>
    tx.connection.findMany({ where: { app }, select: { id: true, name: true, connector: true } }),
  );
  const failures = await Promise.all(
    rows
      .filter((row) => findConnector(row.connector)?.discover)
      .map(async ({ id, name }) => {
        const { ok, detail = "" } = await reexamine(platform, tenantId, id, { test: false });
        return ok ? [] : [{ connection: name, message: detail }];
      }),
  );
  await catalogChanged(platform, tenantId);
  return { snapshot: (await loadCatalog(platform, tenantId)).snapshot, failures: failures.flat() };
}

const announcements = perPlatform((platform) => {
  const state = { closed: false, running: new Map<string, { again: boolean }>() };
  platform.onClose(() => (state.closed = true));
  return state;
});

/** For a service that says its tools have changed. Announcements during a refresh come to one more refresh. */
export async function refreshSoon(platform: Platform, tenantId: string, id: string): Promise<void> {
  const state = announcements(platform);
  const running = state.running.get(id);
  if (running) return void (running.again = true);
  const mine = { again: true };
  state.running.set(id, mine);
  try {
    while (mine.again && !state.closed) {
      mine.again = false;
      if ((await reexamine(platform, tenantId, id, { test: false })).changed) await catalogChanged(platform, tenantId);
      await new Promise((resolve) => setTimeout(resolve, ANNOUNCEMENT_GAP_MS).unref());
    }
  } catch (error) {
    if (!state.closed) platform.log.warn({ err: error, connectionId: id }, "An announced change could not be read");
  } finally {
    state.running.delete(id);
  }
}

async function refreshTenant(platform: Platform, tenantId: string, due: Connected[]): Promise<void> {
  const results = await Promise.all(due.map(({ id }) => reexamine(platform, tenantId, id, { test: false })));
  if (results.some((result) => result.changed)) await catalogChanged(platform, tenantId);
  // A channel can be deleted with no schema changing.
  else if (due.some((row) => findConnector(row.connector)?.lookups?.length)) await recheckWorkflows(platform, tenantId);
}

/** The scheduled refresh. Claiming moves a connection's time on, so one that keeps failing holds up no other. */
export async function refreshDueCatalogs(platform: Platform): Promise<void> {
  for (;;) {
    const { rows } = await platform.db.systemPool.query<Connected & { tenant_id: string }>(
      `UPDATE connection SET refresh_at = now() + $2 * interval '1 minute'
       WHERE id IN (SELECT id FROM connection WHERE refresh_at <= now() ORDER BY refresh_at LIMIT $1 FOR UPDATE SKIP LOCKED)
       RETURNING id, tenant_id, name, connector`,
      [DUE_AT_ONCE, CLAIM_MINUTES],
    );
    await Promise.all(
      Array.from(
        Map.groupBy(rows, (row) => row.tenant_id),
        ([tenantId, due]) =>
          refreshTenant(platform, tenantId, due).catch((error: unknown) =>
            platform.log.warn({ err: error, tenantId }, "A catalog could not be refreshed"),
          ),
      ),
    );
    if (rows.length < DUE_AT_ONCE) return;
  }
}
