import { resumeProblem } from "@heddle/engine";
import type { Platform } from "../kernel/platform.ts";
import { notFound, OperationError } from "../operations/error.ts";
import { loadVersion } from "../workflows/versions.ts";
import { announceStatus } from "./announce.ts";
import { dispatchRuns } from "./dispatch.ts";
import { lockRun } from "./lock.ts";
import { passTurn } from "./turns.ts";

/** The steps of a run that have changed something, or may have. */
function writtenSteps(platform: Platform, tenantId: string, id: string): Promise<{ nodeId: string; step: string }[]> {
  return platform.db.tenant(
    tenantId,
    (tx) => tx.$queryRaw`
      SELECT DISTINCT node_id AS "nodeId", step FROM journal_entry
      WHERE run_id = ${id} AND status IN ('succeeded', 'unknown', 'running', 'attention')
        AND effect <> 'read'`,
  );
}

/** Goes on from where a failed or cancelled run stopped. What has finished is replayed, never done again. */
export async function resumeRun(
  platform: Platform,
  tenantId: string,
  id: string,
  { onLatestVersion }: { onLatestVersion: boolean },
): Promise<{ version: number }> {
  const { run, latest } = await platform.db.tenant(tenantId, async (tx) => {
    const select = { workflowId: true, version: true, fence: true, turnKey: true };
    const found = await tx.run.findUnique({ where: { id }, select });
    if (!found) throw notFound("run");
    const where = { id: found.workflowId };
    return { run: found, latest: await tx.workflow.findUniqueOrThrow({ where, select: { publishedVersion: true } }) };
  });
  const version = (onLatestVersion && latest.publishedVersion) || run.version;
  if (version !== run.version) {
    const before = await loadVersion(platform, tenantId, run.workflowId, run.version);
    const after = await loadVersion(platform, tenantId, run.workflowId, version);
    const problem = resumeProblem(before.workflow, after.workflow, await writtenSteps(platform, tenantId, id));
    if (problem) throw new OperationError("conflict", `${problem} Resume it on its own version, or start a new run.`);
  }
  await platform.db.tenant(tenantId, async (tx) => {
    const { status } = await lockRun(tx, id);
    const noError = { error: null, errorKey: null, errorNodeId: null, errorStep: null };
    const queued = {
      status: "queued",
      hold: run.turnKey === null ? null : "turn",
      dispatchedAt: null,
      finishedAt: null,
    };
    const afresh = { version, resumes: { increment: 1 }, fence: { increment: 1 }, stalls: 0, cancelRequested: false };
    const { count } = await tx.run.updateMany({
      where: { id, fence: run.fence, status: { in: ["failed", "cancelled"] } },
      data: { ...noError, ...queued, ...afresh, looseEnds: false },
    });
    if (count > 0) return;
    const remedy = status === "needs_attention" ? " Settle the step that needs attention instead." : "";
    const state = status.replace("needs_attention", "waiting for attention").replace("succeeded", "already done");
    throw new OperationError(
      "conflict",
      `Only a failed or cancelled run can be resumed, and this one is ${state}.${remedy}`,
    );
  });
  announceStatus(platform, tenantId, id, "queued");
  if (run.turnKey === null) dispatchRuns(platform, tenantId);
  else await passTurn(platform, run.workflowId, run.turnKey);
  return { version };
}
