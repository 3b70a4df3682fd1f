import type { Transaction } from "../database/database.ts";
import { notFound } from "../operations/error.ts";
import type { RunStatus } from "./status.ts";

export type LockedRun = { status: RunStatus; workflowId: string; version: number; turnKey: string | null };

/** Until the transaction ends, no attempt can claim the run or commit to it. */
export async function lockRun(tx: Transaction, id: string): Promise<LockedRun> {
  const [run] = await tx.$queryRaw<LockedRun[]>`
    SELECT status, workflow_id AS "workflowId", version, turn_key AS "turnKey" FROM run WHERE id = ${id}
    FOR NO KEY UPDATE`;
  if (!run) throw notFound("run");
  return run;
}
