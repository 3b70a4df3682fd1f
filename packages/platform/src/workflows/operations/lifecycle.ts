import { z } from "zod";
import type { Transaction } from "../../database/database.ts";
import { defineOperation, type Operation } from "../../operations/define.ts";
import { OperationError } from "../../operations/error.ts";
import { id } from "../../operations/shapes.ts";
import { activateTrigger, storeTrigger } from "../../triggers/sync.ts";
import { nudgeTimer } from "../../triggers/timer.ts";
import { announce, lockDraft, refuseIfArchived } from "../drafts.ts";
import { type Status, summarize, summary } from "../shapes.ts";

const byId = z.object({ id });

function statusChange<const Verb extends string>(
  verb: Verb,
  description: string,
  next: (row: { status: string; publishedVersion: number | null }) => Status,
): Operation<`workflows.${Verb}`, typeof byId, typeof summary> {
  return defineOperation({
    name: `workflows.${verb}`,
    description,
    scope: "workflows:publish",
    method: "POST",
    path: `/workflows/{id}/${verb}`,
    input: byId,
    output: summary,
    audit: (_input, { name }) => ({ name }),
    async handler(context, { id }) {
      const { platform, tenantId } = context;
      const { row, timed } = await platform.db.tenant(tenantId, async (tx) => {
        const status = next((await lockDraft(tx, id)).row);
        const row = await tx.workflow.update({ where: { id }, data: { status }, omit: { draft: true } });
        return { row, timed: await storeTrigger(tx, tenantId, id) };
      });
      if (timed) await activateTrigger(platform, { tenantId, workflowId: id });
      announce(context, row, "status");
      return summarize(row);
    },
  });
}

const pause = statusChange("pause", "Stop the trigger from starting runs. Runs under way go on.", (row) => {
  refuseIfArchived(row);
  return "paused";
});

const resume = statusChange(
  "resume",
  "Let the trigger start runs again. What happened meanwhile does not fire.",
  (row) => {
    refuseIfArchived(row);
    return "active";
  },
);

const archive = statusChange("archive", "Stop a workflow and put it away, keeping its history.", () => "archived");

const unarchive = statusChange(
  "unarchive",
  "Bring an archived workflow back. A published one comes back paused.",
  (row) => {
    if (row.status !== "archived") return row.status as Status;
    return row.publishedVersion === null ? "active" : "paused";
  },
);

const remove = defineOperation({
  name: "workflows.delete",
  description: "Delete a workflow for good, with its versions and runs.",
  scope: "workflows:publish",
  method: "DELETE",
  path: "/workflows/{id}",
  input: byId,
  output: z.object({ ok: z.literal(true), name: z.string() }),
  audit: (_input, { name }) => ({ name }),
  async handler(context, { id }) {
    const row = await context.platform.db.tenant(context.tenantId, async (tx) => {
      const { row } = await lockDraft(tx, id);
      await refuseIfInUse(tx, id);
      await tx.workflow.deleteMany({ where: { id } });
      return row;
    });
    if (row.publishedVersion) await nudgeTimer(context.platform, { tenantId: context.tenantId, workflowId: id });
    announce(context, row, "deleted");
    return { ok: true as const, name: row.name };
  },
});

async function refuseIfInUse(tx: Transaction, id: string): Promise<void> {
  const [unfinished] = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM run WHERE workflow_id = ${id} AND finished_at IS NULL LIMIT 1`;
  if (unfinished) {
    throw new OperationError(
      "conflict",
      "This workflow has runs that have not ended. Cancel them first, or archive it instead.",
    );
  }
  const [caller] = await tx.$queryRaw<{ name: string }[]>`
    SELECT w.name FROM workflow w JOIN workflow_version v ON v.workflow_id = w.id AND v.version = w.published_version
    WHERE w.id <> ${id} AND w.status <> 'archived' AND strpos(v.tree, ${JSON.stringify(id)}) > 0 LIMIT 1`;
  if (caller)
    throw new OperationError("conflict", `"${caller.name}" calls this workflow. Change or archive that one first.`);
}

export const lifecycleOperations = [pause, resume, archive, unarchive, remove];
