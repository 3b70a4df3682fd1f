import type { Platform } from "../kernel/platform.ts";
import { daysFromNow } from "../kernel/time.ts";

const BATCH = 1000;

/** A run that has not ended is kept whatever its age, and so is one whose caller may still read its result. */
const REMOVE_RUNS = `
  DELETE FROM run WHERE id = ANY (ARRAY(
    SELECT id FROM run AS old WHERE tenant_id = $1 AND created_at < $2 AND finished_at < $2
      AND NOT EXISTS (SELECT FROM run AS caller WHERE caller.id = old.parent_id AND caller.finished_at IS NULL)
    LIMIT ${BATCH}))`;

/** Removes ended runs with their journals and approvals, dismissed alerts and refused deliveries. */
export async function removeOldHistory({ db, settings }: Platform): Promise<void> {
  const cutoff = daysFromNow(-settings.retentionDays);
  for (const { id } of await db.systemClient.workspace.findMany({ select: { id: true } })) {
    let removed = BATCH;
    while (removed === BATCH) removed = (await db.systemPool.query(REMOVE_RUNS, [id, cutoff])).rowCount ?? 0;
  }
  await db.systemClient.alert.deleteMany({ where: { dismissedAt: { lt: cutoff } } });
  await db.systemClient.webhookRefusal.deleteMany({ where: { createdAt: { lt: cutoff } } });
}
