import { mergeWorkflows, sameData, type Workflow } from "@heddle/language";
import type { Transaction } from "../database/database.ts";
import type { Workflow as WorkflowRow } from "../generated/client.ts";
import { newId } from "../kernel/ids.ts";
import type { OperationContext } from "../operations/define.ts";
import { notFound, OperationError } from "../operations/error.ts";
import { draftColumns, readTree } from "./stored-tree.ts";

/** How far behind an editor may be and still have their change merged. */
const REVISIONS_KEPT = 200;

export type Draft = { row: WorkflowRow; workflow: Workflow };

export type Saved = Draft & {
  before: Workflow;
  /** Whether the result holds changes that the caller had not seen. */
  merged: boolean;
};

type Tenant = Pick<OperationContext, "platform" | "tenantId">;

export async function loadDraft({ platform, tenantId }: Tenant, id: string): Promise<Draft> {
  const row = await platform.db.tenant(tenantId, (tx) => tx.workflow.findUnique({ where: { id } }));
  if (!row) throw notFound("workflow");
  return { row, workflow: readTree(row.draft) };
}

export async function createDraft(context: OperationContext, workflow: Workflow): Promise<WorkflowRow> {
  const row = await context.platform.db.tenant(context.tenantId, (tx) => insertDraft(tx, context, workflow));
  announce(context, row, "saved");
  return row;
}

export function insertDraft(tx: Transaction, context: OperationContext, workflow: Workflow): Promise<WorkflowRow> {
  const { tenantId, principal } = context;
  return tx.workflow.create({
    data: { id: newId("wf"), tenantId, ownerId: principal.userId, ...draftColumns(workflow) },
  });
}

/**
 * Applies `change` to the revision that the caller saw, and merges the result with whatever was saved since.
 * Without a revision, it applies to the latest. With `overwrite`, the caller's side stands in each clash.
 */
export async function saveDraft(
  context: Tenant,
  { id, revision, overwrite }: { id: string; revision?: number; overwrite?: boolean },
  change: (base: Workflow) => Workflow,
): Promise<Saved> {
  const saved = await context.platform.db.tenant(context.tenantId, async (tx) => {
    const current = await lockDraft(tx, id);
    refuseIfArchived(current.row);
    const behind = revision !== undefined && revision !== current.row.revision;
    const base = behind ? await loadRevision(tx, id, revision) : current.workflow;
    if (!base && !overwrite) throw conflict(current, [{ message: "The copy that you edited is too old to merge." }]);

    const ours = change(base ?? current.workflow);
    const { workflow, conflicts } =
      behind && base ? mergeWorkflows(base, ours, current.workflow) : { workflow: ours, conflicts: [] };
    if (conflicts.length > 0 && !overwrite) throw conflict(current, conflicts);
    const row = await writeDraft(tx, current, workflow);
    return { row, workflow, before: current.workflow, merged: !sameData(workflow, ours), changed: row !== current.row };
  });
  if (saved.changed) announce(context, saved.row, "saved");
  return saved;
}

export async function lockDraft(tx: Transaction, id: string): Promise<Draft> {
  // Not FOR UPDATE, which would also hold up every run that starts meanwhile.
  await tx.$executeRaw`SELECT FROM workflow WHERE id = ${id} FOR NO KEY UPDATE`;
  const row = await tx.workflow.findUnique({ where: { id } });
  if (!row) throw notFound("workflow");
  return { row, workflow: readTree(row.draft) };
}

/** The caller holds the row's lock. Saving the same tree again makes no new revision. */
export async function writeDraft(
  tx: Transaction,
  { row, workflow: before }: Draft,
  workflow: Workflow,
): Promise<WorkflowRow> {
  if (sameData(before, workflow)) return row;
  const { id: workflowId, tenantId, revision, publishedVersion } = row;
  await tx.$executeRaw`
    WITH forgotten AS (
      DELETE FROM workflow_revision WHERE workflow_id = ${workflowId} AND revision <= ${revision - REVISIONS_KEPT}
    )
    INSERT INTO workflow_revision SELECT ${tenantId}, id, revision, draft FROM workflow WHERE id = ${workflowId}`;

  const published = await tx.workflowVersion.findUnique({
    where: { workflowId_version: { workflowId, version: publishedVersion ?? 0 } },
  });
  const unpublished = !published || !sameData(readTree(published.tree), workflow);
  return tx.workflow.update({
    where: { id: workflowId },
    data: { ...draftColumns(workflow), revision: revision + 1, unpublished, updatedAt: new Date() },
  });
}

export function refuseIfArchived(row: Pick<WorkflowRow, "status">): void {
  if (row.status !== "archived") return;
  throw new OperationError("conflict", "This workflow is archived. Unarchive it first, or duplicate it.");
}

export function announce(
  { platform, tenantId }: Tenant,
  { id, revision }: Pick<WorkflowRow, "id" | "revision">,
  type: "saved" | "published" | "status" | "deleted",
): void {
  for (const topic of [`workflow:${id}`, "workflows"]) {
    platform.events.publish(tenantId, { topic, type, data: { id, revision } });
  }
}

async function loadRevision(tx: Transaction, workflowId: string, revision: number): Promise<Workflow | undefined> {
  const row = await tx.workflowRevision.findUnique({ where: { workflowId_revision: { workflowId, revision } } });
  return row ? readTree(row.tree) : undefined;
}

function conflict({ row, workflow }: Draft, conflicts: { nodeId?: string; message: string }[]): OperationError {
  const clashes = conflicts.map(({ message }) => message).join(" ");
  return new OperationError(
    "conflict",
    `Someone else changed this workflow, so nothing was saved. ${clashes} Read it again (revision ${row.revision}), and repeat your change.`,
    { conflicts, revision: row.revision, workflow },
  );
}
