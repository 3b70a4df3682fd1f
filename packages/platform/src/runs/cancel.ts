import type { Platform } from "../kernel/platform.ts";
import { metrics } from "../telemetry/metrics.ts";
import { activeRuns } from "./active.ts";
import { announceStatus } from "./announce.ts";
import { lockRun } from "./lock.ts";
import { tieLooseEnds } from "./loose-ends.ts";
import { nudgeRun } from "./nudge.ts";
import { isFinished } from "./status.ts";

/** A run that has begun is cancelled by its next attempt, which withdraws whatever it was waiting for. */
export async function cancelRun(platform: Platform, tenantId: string, id: string): Promise<void> {
  const afterCommit = await platform.db.tenant(tenantId, async (tx) => {
    const { status } = await lockRun(tx, id);
    if (isFinished(status)) return undefined;
    if (status !== "queued") {
      await tx.run.updateMany({ where: { id }, data: { cancelRequested: true } });
      return nudgeRun(platform, tx, id);
    }
    const data = { status: "cancelled", hold: null, finishedAt: new Date(), looseEnds: true };
    await tx.run.updateMany({ where: { id }, data });
    return () => {
      metrics.runsEnded.inc({ status: "cancelled" });
      announceStatus(platform, tenantId, id, "cancelled");
      activeRuns(platform).inBackground("pass on a cancellation", tieLooseEnds(platform, id));
    };
  });
  afterCommit?.();
}
