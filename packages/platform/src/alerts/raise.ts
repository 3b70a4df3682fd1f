import { newId } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import { storable } from "../kernel/text.ts";

export const ALERT_KINDS = ["run-failed", "needs-attention", "drift", "access", "brake", "trigger"] as const;
export type AlertKind = (typeof ALERT_KINDS)[number];

export type NewAlert = { kind: AlertKind; workflowId: string; runId?: string; message: string };

/** Short enough to read. */
export const storableMessage = (message: string): string => storable(message, 1000);

/** Adds to the workflow's open alert of this kind. It never throws: the caller has a failure of its own to record. */
export async function raiseAlert(platform: Platform, tenantId: string, alert: NewAlert): Promise<void> {
  try {
    await platform.db.tenantSql(tenantId, (client) =>
      client.query(
        `WITH raised AS (
           INSERT INTO alert (id, tenant_id, workflow_id, kind, message, run_id)
           SELECT $1, tenant_id, id, $3, $4, $5 FROM workflow WHERE id = $2
           ON CONFLICT (workflow_id, kind) WHERE dismissed_at IS NULL
           DO UPDATE SET count = alert.count + 1, last_at = now(), message = excluded.message, run_id = excluded.run_id
           RETURNING id
         )
         UPDATE run SET alert_ids = array_remove(alert_ids, raised.id) || raised.id,
           loose_ends = loose_ends OR status = 'succeeded'
         FROM raised WHERE run.id = $5`,
        [newId("alert"), alert.workflowId, alert.kind, storableMessage(alert.message), alert.runId],
      ),
    );
    platform.events.publish(tenantId, { topic: "inbox", type: "alert" });
  } catch (error) {
    platform.log.error({ err: error, tenantId, workflowId: alert.workflowId }, "Could not record an alert");
  }
}

/** For a problem that has gone away by itself. */
export async function clearAlert(
  platform: Platform,
  tenantId: string,
  workflowId: string,
  kind: AlertKind,
): Promise<void> {
  const { count } = await platform.db.tenant(tenantId, (tx) =>
    tx.alert.updateMany({ where: { workflowId, kind, dismissedAt: null }, data: { dismissedAt: new Date() } }),
  );
  if (count > 0) platform.events.publish(tenantId, { topic: "inbox", type: "alert" });
}

/** Of these alerts, clears each whose runs have all succeeded since. */
export async function clearMendedAlerts(platform: Platform, tenantId: string, ids: string[]): Promise<void> {
  const count = await platform.db.tenant(tenantId, async (tx) => {
    // Locked first, so that the next statement sees a run that was just being added to one.
    await tx.$executeRaw`SELECT FROM alert WHERE id = ANY (${ids}) AND dismissed_at IS NULL ORDER BY id FOR UPDATE`;
    return tx.$executeRaw`
      UPDATE alert SET dismissed_at = now() WHERE id = ANY (${ids}) AND dismissed_at IS NULL AND NOT EXISTS (
        SELECT FROM run WHERE workflow_id = alert.workflow_id AND alert_ids <> '{}' AND status <> 'succeeded'
          AND alert.id = ANY (alert_ids))`;
  });
  if (count > 0) platform.events.publish(tenantId, { topic: "inbox", type: "alert" });
}
