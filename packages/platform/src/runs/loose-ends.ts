import { maskTokens } from "@heddle/engine";
import { clearMendedAlerts, raiseAlert } from "../alerts/raise.ts";
import { withdrawApprovals } from "../approvals/ask.ts";
import type { Platform } from "../kernel/platform.ts";
import { nudgeRun } from "./nudge.ts";
import { passTurn } from "./turns.ts";

/** Tells whoever waits on a run that has ended or needs attention. The sweep repeats this until it has been done. */
export async function tieLooseEnds(platform: Platform, runId: string): Promise<void> {
  const { db } = platform;
  const run = await db.systemClient.run.findUnique({ where: { id: runId }, omit: { event: true, output: true } });
  if (!run?.looseEnds) return;
  const { tenantId, workflowId, status, parentId } = run;
  if (run.finishedAt) {
    if (status !== "succeeded") await withdrawApprovals(platform, tenantId, { runId, resumes: { lte: run.resumes } });
    if (run.turnKey !== null) await passTurn(platform, workflowId, run.turnKey);
    if (parentId) (await db.tenant(tenantId, (tx) => nudgeRun(platform, tx, parentId)))();
  }
  if (status === "succeeded" && run.alertIds.length > 0) await clearMendedAlerts(platform, tenantId, run.alertIds);
  // A sub-workflow's failure is its caller's to catch or to report.
  const kind = status === "needs_attention" ? "needs-attention" : status === "failed" && !parentId && "run-failed";
  if (kind) await raiseAlert(platform, tenantId, { kind, workflowId, runId, message: maskTokens(run.error ?? "") });
  await db.systemClient.run.updateMany({ where: { id: runId, fence: run.fence, status }, data: { looseEnds: false } });
}
