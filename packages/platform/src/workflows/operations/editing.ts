import { outlineWorkflow } from "@heddle/language";
import { z } from "zod";
import { loadCatalog } from "../../catalog/index.ts";
import { defineOperation } from "../../operations/define.ts";
import { OperationError } from "../../operations/error.ts";
import { id } from "../../operations/shapes.ts";
import { changesInWords } from "../changes.ts";
import { anyEditSchema, applyBatch } from "../code-edits.ts";
import { checkDraft } from "../check.ts";
import { saveDraft } from "../drafts.ts";
import { content, readContent } from "../given.ts";
import { changes, diagnostics, ordinal, outline, summarize, summary, tree, WORKFLOW_BODY_BYTES } from "../shapes.ts";
import { loadVersion } from "../versions.ts";

const MAX_EDITS = 200;

const revision = ordinal.describe(
  "The revision that you edited. Changes saved since are merged in, or refused if they clash.",
);

const save = defineOperation({
  name: "workflows.save",
  description: "Save a whole draft. Two editors never silently overwrite each other.",
  scope: "workflows:write",
  method: "PUT",
  path: "/workflows/{id}",
  maxBodyBytes: WORKFLOW_BODY_BYTES,
  input: content.extend({
    id,
    revision,
    overwrite: z.boolean().optional().describe("Let your side stand in each clash."),
  }),
  output: z.object({
    id: z.string(),
    revision: z.number(),
    merged: tree.nullable().describe("The saved tree, when it holds someone else's changes too."),
  }),
  audit: ({ overwrite }, { revision }) => ({ revision, overwrite }),
  async handler(context, input) {
    const { row, workflow, merged } = await saveDraft(context, input, (base) => {
      const given = readContent(input, base);
      if (given) return given;
      throw new OperationError("invalid_input", "Give the workflow to save, as source or as workflow.");
    });
    return { id: row.id, revision: row.revision, merged: merged ? workflow : null };
  },
});

const edit = defineOperation({
  name: "workflows.edit",
  description: "Apply a batch of edits to the draft, whole or not at all. Edits hold trees or code.",
  scope: "workflows:write",
  method: "PATCH",
  path: "/workflows/{id}",
  maxBodyBytes: WORKFLOW_BODY_BYTES,
  input: z.object({
    id,
    revision: revision.optional(),
    edits: z.array(anyEditSchema).min(1).max(MAX_EDITS),
  }),
  output: z.object({ id: z.string(), revision: z.number(), changes, diagnostics, outline }),
  audit: (_input, { revision }) => ({ revision }),
  async handler(context, input) {
    const { row, workflow, before } = await saveDraft(context, input, (base) => applyBatch(base, input.edits));
    const { catalog } = await loadCatalog(context.platform, context.tenantId);
    return {
      id: row.id,
      revision: row.revision,
      changes: changesInWords(before, workflow, catalog),
      diagnostics: checkDraft(workflow, catalog),
      outline: outlineWorkflow(workflow, catalog),
    };
  },
});

const restore = defineOperation({
  name: "workflows.restore",
  description: "Make an earlier version the draft. It runs once it is published.",
  scope: "workflows:write",
  method: "POST",
  path: "/workflows/{id}/restore",
  input: z.object({ id, version: ordinal }),
  output: summary,
  audit: ({ version }) => ({ version }),
  async handler(context, { id, version }) {
    const { workflow } = await loadVersion(context.platform, context.tenantId, id, version);
    return summarize((await saveDraft(context, { id }, () => workflow)).row);
  },
});

export const editingOperations = [save, edit, restore];
