import type { Transaction } from "../database/database.ts";
import type { Platform } from "../kernel/platform.ts";
import { wakeSoon } from "./dispatch.ts";

/**
 * Records, with the change itself, that a run has something new to see. It gives what to call after the commit.
 * Should that never be called, a running attempt sees the count at its next heartbeat, and the sweep wakes any other.
 */
export async function nudgeRun(platform: Platform, tx: Transaction, runId: string): Promise<() => void> {
  const [run] = await tx.$queryRaw<{ tenant_id: string; status: string }[]>`
    UPDATE run SET nudges = nudges + 1,
      wake_at = CASE WHEN status IN ('waiting', 'needs_attention') THEN now() END
    WHERE id = ${runId} RETURNING tenant_id, status`;
  return () => {
    if (!run) return;
    if (run.status === "waiting" || run.status === "needs_attention") wakeSoon(platform, run.tenant_id, runId);
    platform.events.publish(run.tenant_id, { topic: `run:${runId}`, type: "nudged" });
  };
}
