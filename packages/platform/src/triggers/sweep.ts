import type { Platform } from "../kernel/platform.ts";
import { syncTrigger } from "./sync.ts";
import { nudgeTimer, type TriggerRef } from "./timer.ts";

/** Mends what a crash left between a publish and its trigger, or between a trigger and its timer. */
export async function sweepTriggers(platform: Platform): Promise<void> {
  const { systemPool } = platform.db;
  const stale = await systemPool.query<TriggerRef>(
    `SELECT w.tenant_id AS "tenantId", w.id AS "workflowId" FROM workflow w LEFT JOIN live_trigger t ON t.workflow_id = w.id
     WHERE w.published_version IS NOT NULL
       AND (t.version, t.active) IS DISTINCT FROM (w.published_version, w.status = 'active') LIMIT 200`,
  );
  for (const { tenantId, workflowId } of stale.rows) {
    await syncTrigger(platform, tenantId, workflowId).catch((error: unknown) =>
      platform.log.warn({ err: error, workflowId }, "Could not bring a trigger up to date"),
    );
  }

  const overdue = await systemPool.query<TriggerRef>(
    `SELECT tenant_id AS "tenantId", workflow_id AS "workflowId" FROM live_trigger
     WHERE next_at < now() - interval '5 seconds' ORDER BY next_at LIMIT 200`,
  );
  await Promise.all(overdue.rows.map((trigger) => nudgeTimer(platform, trigger)));
}
