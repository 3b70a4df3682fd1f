import { emptyWorkflow, loadWorkflow, parseJson, type Workflow } from "@heddle/language";
import { workflowSchema } from "@heddle/language/stored/schema";
import { z } from "zod";
import { parseInput } from "../../operations/call.ts";
import { defineOperation } from "../../operations/define.ts";
import { OperationError } from "../../operations/error.ts";
import { id, label } from "../../operations/shapes.ts";
import { createDraft, loadDraft } from "../drafts.ts";
import { content, readContent, readSource } from "../given.ts";
import { summarize, summary, WORKFLOW_BODY_BYTES } from "../shapes.ts";

const create = defineOperation({
  name: "workflows.create",
  description: "Make a draft: empty, from code, or from a tree.",
  scope: "workflows:write",
  method: "POST",
  path: "/workflows",
  maxBodyBytes: WORKFLOW_BODY_BYTES,
  input: content.extend({ name: label.optional() }),
  output: summary,
  audit: (_input, { name }) => ({ name }),
  async handler(context, input) {
    const workflow = readContent(input) ?? emptyWorkflow("Untitled workflow");
    return summarize(await createDraft(context, { ...workflow, name: input.name ?? workflow.name }));
  },
});

const duplicate = defineOperation({
  name: "workflows.duplicate",
  description: "Copy a workflow's draft into a new, unpublished workflow.",
  scope: "workflows:write",
  method: "POST",
  path: "/workflows/{id}/duplicate",
  input: z.object({ id, name: label.optional() }),
  output: summary,
  audit: (_input, { id, name }) => ({ copy: id, name }),
  async handler(context, input) {
    const { workflow } = await loadDraft(context, input.id);
    const name = input.name ?? `${workflow.name.slice(0, 190).toWellFormed()} (copy)`;
    return summarize(await createDraft(context, { ...workflow, name }));
  },
});

const importWorkflow = defineOperation({
  name: "workflows.import",
  description: "Make a draft from an exported file: code or JSON.",
  scope: "workflows:write",
  method: "POST",
  path: "/workflows/import",
  maxBodyBytes: WORKFLOW_BODY_BYTES,
  input: z.object({ content: z.string().describe("The file's text.") }),
  output: summary,
  audit: (_input, { name }) => ({ name }),
  async handler(context, input) {
    const isJson = input.content.trimStart().startsWith("{");
    return summarize(
      await createDraft(context, isJson ? readExportedJson(input.content.trim()) : readSource(input.content)),
    );
  },
});

function readExportedJson(text: string): Workflow {
  try {
    return parseInput(workflowSchema, loadWorkflow(parseJson(text)));
  } catch (error) {
    const remedy = "Import a file that Heddle exported, or a workflow's TypeScript.";
    throw new OperationError("unprocessable", `This is not a Heddle workflow. ${remedy} (${(error as Error).message})`);
  }
}

export const creatingOperations = [create, duplicate, importWorkflow];
