import { type Diagnostic, type Locations, sameData, type Workflow } from "@heddle/language";
import { clearAlert } from "../alerts/raise.ts";
import { loadCatalog } from "../catalog/index.ts";
import type { Transaction } from "../database/database.ts";
import type { Workflow as WorkflowRow } from "../generated/client.ts";
import type { OperationContext } from "../operations/define.ts";
import { OperationError } from "../operations/error.ts";
import { triggerInfo } from "../triggers/addresses.ts";
import { activateTrigger, storeTrigger } from "../triggers/sync.ts";
import { announce, loadDraft, lockDraft, refuseIfArchived, writeDraft } from "./drafts.ts";
import { hasErrors, refuseWith } from "./refusals.ts";
import { reviewForPublishing } from "./review.ts";
import type { Status } from "./shapes.ts";
import { readTree, writeTree } from "./stored-tree.ts";

export type Published = {
  id: string;
  version: number;
  revision: number;
  status: Status;
  webhookUrl: string | null;
  warnings: Diagnostic[];
};

type Request = { id: string; revision?: number; note?: string; locations?: Locations };

/** With `revision`, it publishes only if that is still the draft, so that nobody publishes what they have not seen. */
export async function publishWorkflow(context: OperationContext, request: Request): Promise<Published> {
  const { platform, tenantId } = context;
  const { id } = request;
  const draft = await loadDraft(context, id);
  const { revision } = draft.row;
  refuseIfArchived(draft.row);
  refuseIfChanged(draft.row, request.revision ?? revision);

  const { catalog, snapshot } = await loadCatalog(platform, tenantId);
  const { workflow, diagnostics } = await reviewForPublishing(context, draft.workflow, catalog, request.locations);
  if (hasErrors(diagnostics))
    throw refuseWith("The draft is saved, but was not published.", diagnostics, { id, revision });

  const { row, version, timed } = await platform.db.tenant(tenantId, async (tx) => {
    const current = await lockDraft(tx, id);
    refuseIfArchived(current.row);
    if (!sameData(current.workflow, workflow)) refuseIfChanged(current.row, revision);
    await writeDraft(tx, current, workflow);
    const version = await storeVersion(tx, context, current.row, { workflow, snapshot, note: request.note });
    const data = { publishedVersion: version, unpublished: false, updatedAt: new Date() };
    const row = await tx.workflow.update({ where: { id }, data, omit: { draft: true } });
    return { row, version, timed: await storeTrigger(tx, tenantId, id) };
  });

  if (timed) await activateTrigger(platform, { tenantId, workflowId: id });
  if (version > 1) await clearAlert(platform, tenantId, id, "access");
  announce(context, row, "published");
  const webhookUrl = (await triggerInfo(platform, tenantId, [id])).get(id)?.webhookUrl ?? null;
  return { id, version, revision: row.revision, status: row.status as Status, webhookUrl, warnings: diagnostics };
}

/** Publishing what already runs, against the same catalog, makes no new version, unless someone else takes it over. */
async function storeVersion(
  tx: Transaction,
  { tenantId, principal }: OperationContext,
  { id: workflowId, publishedVersion }: WorkflowRow,
  { workflow, snapshot, note }: { workflow: Workflow; snapshot: string; note?: string },
): Promise<number> {
  const latest = publishedVersion ?? 0;
  const running = await tx.workflowVersion.findUnique({
    where: { workflowId_version: { workflowId, version: latest } },
  });
  if (
    running?.snapshot === snapshot &&
    running.publishedBy === principal.userId &&
    sameData(readTree(running.tree), workflow)
  )
    return latest;

  const version = latest + 1;
  await tx.workflowVersion.createMany({
    data: { tenantId, workflowId, version, tree: writeTree(workflow), snapshot, note, publishedBy: principal.userId },
  });
  return version;
}

function refuseIfChanged({ revision }: WorkflowRow, seen: number): void {
  if (revision === seen) return;
  throw new OperationError(
    "conflict",
    `The draft has changed since you read it, so nothing was published. Look at revision ${revision}, then publish again.`,
    { revision },
  );
}
