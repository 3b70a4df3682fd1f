import { type Settlement, settlementSlot, settlementsScope, splitKey, type StepState } from "@heddle/engine";
import { parseJson, stringifyJson } from "@heddle/language/values/json";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { lockRun } from "./lock.ts";
import { nudgeRun } from "./nudge.ts";
import { isFinished } from "./status.ts";

/** Records what a person found out about a write whose outcome was unknown. The first answer stands. */
export async function settleStep(
  platform: Platform,
  tenantId: string,
  { runId, key }: { runId: string; key: string | undefined },
  settlement: Settlement,
): Promise<void> {
  const afterCommit = await platform.db.tenant(tenantId, async (tx) => {
    const run = await lockRun(tx, runId);
    const where = { runId, status: "attention", ...(key !== undefined && splitKey(key)) };
    const [entry, another] = isFinished(run.status) ? [] : await tx.journalEntry.findMany({ where, take: 2 });
    if (!entry) throw new OperationError("conflict", "That step does not need attention. Look at the run again.");
    if (another) throw new OperationError("conflict", "Several steps of this run need attention. Give one's key.");
    const note = {
      ...entry,
      scope: settlementsScope(entry.scope + entry.slot),
      slot: settlementSlot(parseJson(entry.data) as StepState),
      kind: "note",
      step: null,
      effect: null,
      status: "succeeded",
      data: stringifyJson(settlement),
    };
    const { count } = await tx.journalEntry.createMany({ data: [note], skipDuplicates: true });
    if (count === 0) throw new OperationError("conflict", "That step has just been settled. Look at the run again.");
    return nudgeRun(platform, tx, runId);
  });
  afterCommit();
}
