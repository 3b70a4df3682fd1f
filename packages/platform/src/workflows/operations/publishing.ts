import { parseWorkflow, sameData } from "@heddle/language";
import { z } from "zod";
import { requireScope } from "../../access/principal.ts";
import { recordAudit } from "../../audit/record.ts";
import { loadCatalog } from "../../catalog/index.ts";
import { defineOperation, type OperationContext } from "../../operations/define.ts";
import { OperationError } from "../../operations/error.ts";
import { id } from "../../operations/shapes.ts";
import { runOnSideThread } from "../../operations/side-thread/side-thread.ts";
import { TooHeavy } from "../../operations/side-thread/weight.ts";
import { changesInWords } from "../changes.ts";
import { checkDraft } from "../check.ts";
import { announce, type Draft, insertDraft, type Saved, saveDraft } from "../drafts.ts";
import { readSource } from "../given.ts";
import { type Published, publishWorkflow } from "../publish.ts";
import { changes, diagnostics, ordinal, source, type Status, STATUSES, WORKFLOW_BODY_BYTES } from "../shapes.ts";

const publish = defineOperation({
  name: "workflows.publish",
  description:
    "Make the draft the version that runs. Its names must resolve, its checks and its saved tests must pass.",
  scope: "workflows:publish",
  method: "POST",
  path: "/workflows/{id}/publish",
  input: z.object({
    id,
    revision: ordinal.optional().describe("Publish only if the draft is still this revision."),
    note: z.string().max(2000).optional(),
  }),
  output: z.object({
    id: z.string(),
    version: z.number(),
    revision: z.number(),
    status: z.enum(STATUSES).describe("A paused workflow stays paused."),
    webhookUrl: z.string().nullable(),
    warnings: diagnostics,
  }),
  audit: (_input, { version }) => ({ version }),
  handler: publishWorkflow,
});

const pushInput = z.object({
  source,
  id: id.optional().describe("The workflow to replace. By default, the one with the same name, or else a new one."),
  revision: ordinal
    .optional()
    .describe("The revision that you read. Changes saved since are merged in, or refused if they clash."),
  createOnly: z.boolean().optional().describe("Without an id, refuse rather than replace a workflow of the same name."),
  publish: z.boolean().optional(),
});

const push = defineOperation({
  name: "workflows.push",
  description: "Save code as a draft, and optionally publish it.",
  scope: "workflows:write",
  method: "POST",
  path: "/workflows/push",
  maxBodyBytes: WORKFLOW_BODY_BYTES,
  input: pushInput,
  output: z.object({
    id: z.string(),
    created: z.boolean(),
    merged: z.boolean().describe("Whether the draft holds someone else's changes too."),
    revision: z.number(),
    version: z.number().nullable().describe("The version that this call published."),
    status: z.enum(STATUSES),
    webhookUrl: z.string().nullable(),
    changes,
    diagnostics,
  }),
  audit: (_input, { revision, version }) => ({ revision, version }),
  async handler(context, input) {
    const { platform, principal, tenantId } = context;
    if (input.publish) requireScope(principal, "workflows:publish");
    const { row, workflow, before, merged = false } = await storeSource(context, input);
    const { id, revision } = row;
    const { catalog } = await loadCatalog(platform, tenantId);
    const saved = { id, created: !before, merged, changes: before ? changesInWords(before, workflow, catalog) : [] };
    // Read again with the saved ids, so that each problem points at a line of the caller's own text.
    const reread = parseWorkflow(input.source, { previous: workflow });
    const { locations } = reread;

    if (!input.publish) {
      const found = checkDraft(sameData(reread.workflow, workflow) ? reread.workflow! : workflow, catalog, {
        locations,
      });
      return { ...saved, revision, version: null, status: row.status as Status, webhookUrl: null, diagnostics: found };
    }
    try {
      if (merged) throw unseenChanges(id, revision);
      const published = await publishWorkflow(context, { id, revision, locations }).catch(async (error: unknown) => {
        if (!(error instanceof TooHeavy)) throw error;
        // The draft is saved, so only the publishing is done again.
        return JSON.parse(
          await runOnSideThread(platform, principal, publish.name, JSON.stringify({ id, revision })),
        ) as Published;
      });
      return { ...saved, ...published, diagnostics: published.warnings };
    } catch (error) {
      // The draft has changed, although the call fails.
      await recordAudit(platform, principal, { action: "workflows.push", target: id, details: { revision } });
      throw error;
    }
  },
});

async function storeSource(
  context: OperationContext,
  input: z.output<typeof pushInput>,
): Promise<Draft & Partial<Saved>> {
  const replace = (id: string): ReturnType<typeof saveDraft> =>
    saveDraft(context, { id, revision: input.revision }, (base) => readSource(input.source, base));
  if (input.id !== undefined) return replace(input.id);

  const workflow = readSource(input.source);
  const { name } = workflow;
  const outcome = await context.platform.db.tenant(context.tenantId, async (tx) => {
    // Two pushes of a new name must not make two workflows.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${context.tenantId}), hashtext(${name}))`;
    const namesakes = await tx.workflow.findMany({
      where: { name, status: { not: "archived" } },
      select: { id: true },
    });
    return namesakes.length > 0 ? namesakes.map(({ id }) => id) : insertDraft(tx, context, workflow);
  });
  if (!Array.isArray(outcome)) {
    announce(context, outcome, "saved");
    return { row: outcome, workflow };
  }
  if (input.createOnly) {
    const remedy = `To replace it, read it and give its id (${outcome.join(", ")}). Otherwise choose another name.`;
    throw new OperationError("conflict", `A workflow named "${name}" exists already, so nothing was saved. ${remedy}`);
  }
  if (outcome.length === 1) return replace(outcome[0]!);
  throw new OperationError(
    "conflict",
    `Several workflows are named "${name}". Give the id of one: ${outcome.join(", ")}.`,
  );
}

function unseenChanges(id: string, revision: number): OperationError {
  const outcome = "Your change was merged with someone else's and saved, but not published.";
  return new OperationError("conflict", `${outcome} Look at revision ${revision}, then publish it.`, { id, revision });
}

export const publishingOperations = [publish, push];
