import type { Transaction } from "../database/database.ts";
import { storable } from "../kernel/text.ts";

/** Ends new runs as failed before their first step. Each keeps its event, raises an alert and can be resumed. */
export async function stopUnbegun(tx: Transaction, runs: { id: string; reason: string }[]): Promise<void> {
  if (runs.length === 0) return;
  const ids = runs.map(({ id }) => id);
  const reasons = runs.map(({ reason }) => storable(reason, 2000));
  await tx.$executeRaw`
    UPDATE run SET status = 'failed', error = stopped.reason, hold = NULL, finished_at = now(), loose_ends = true
    FROM unnest(${ids}::text[], ${reasons}::text[]) AS stopped(id, reason) WHERE run.id = stopped.id`;
}
