import {
  type Change,
  describeChange,
  diffWorkflows,
  emptyWorkflow,
  outlineWorkflow,
  printWorkflow,
  stringifyJson,
  type Workflow,
} from "@heddle/language";
import { z } from "zod";
import { loadCatalog } from "../../catalog/index.ts";
import { listMembers } from "../../members/members.ts";
import { defineOperation, type OperationContext } from "../../operations/define.ts";
import { notFound } from "../../operations/error.ts";
import { id, isoTime, typed } from "../../operations/shapes.ts";
import { triggerInfo } from "../../triggers/addresses.ts";
import { checkDraft } from "../check.ts";
import { type Draft, loadDraft } from "../drafts.ts";
import { diagnostics, ordinal, outline, summarize, summary, tree } from "../shapes.ts";
import { loadVersion } from "../versions.ts";

const version = ordinal.optional().describe("A published version. By default, the draft.");

async function treeAt({ platform, tenantId }: OperationContext, draft: Draft, number?: number): Promise<Workflow> {
  return number === undefined ? draft.workflow : (await loadVersion(platform, tenantId, draft.row.id, number)).workflow;
}

const get = defineOperation({
  name: "workflows.get",
  description: "A workflow as a tree, as code and in plain words, with its problems.",
  scope: "workflows:read",
  method: "GET",
  path: "/workflows/{id}",
  input: z.object({ id, version }),
  output: summary.extend({
    workflow: tree,
    code: z.string(),
    outline,
    diagnostics,
    webhookUrl: z.string().nullable().describe("Whoever has it can start runs, so viewers are not given it."),
  }),
  async handler(context, input) {
    const { platform, principal, tenantId } = context;
    const [draft, { catalog }, triggers] = await Promise.all([
      loadDraft(context, input.id),
      loadCatalog(platform, tenantId),
      principal.scopes.includes("workflows:write") ? triggerInfo(platform, tenantId, [input.id]) : undefined,
    ]);
    const workflow = await treeAt(context, draft, input.version);
    return {
      ...summarize(draft.row),
      workflow,
      code: printWorkflow(workflow),
      outline: outlineWorkflow(workflow, catalog),
      diagnostics: checkDraft(workflow, catalog),
      webhookUrl: triggers?.get(input.id)?.webhookUrl ?? null,
    };
  },
});

const versions = defineOperation({
  name: "workflows.versions",
  description: "The published versions of a workflow, newest first.",
  scope: "workflows:read",
  method: "GET",
  path: "/workflows/{id}/versions",
  input: z.object({ id, before: ordinal.optional(), limit: z.int().min(1).max(500).default(200) }),
  output: z.object({
    versions: z.array(
      z.object({ version: z.number(), note: z.string().nullable(), publishedBy: z.string(), createdAt: isoTime }),
    ),
  }),
  async handler({ platform, tenantId }, { id, before, limit }) {
    const query = {
      where: { version: { lt: before } },
      omit: { tree: true },
      orderBy: { version: "desc" },
      take: limit,
    } as const;
    const row = await platform.db.tenant(tenantId, (tx) =>
      tx.workflow.findUnique({ where: { id }, select: { versions: query } }),
    );
    if (!row) throw notFound("workflow");
    const names = new Map((await listMembers(platform, tenantId)).map(({ userId, name }) => [userId, name]));
    return {
      versions: row.versions.map((each) => ({
        ...each,
        publishedBy: names.get(each.publishedBy) ?? "A former member",
        createdAt: each.createdAt.toISOString(),
      })),
    };
  },
});

const diff = defineOperation({
  name: "workflows.diff",
  description: "What differs between two versions. By default, what publishing the draft would change.",
  scope: "workflows:read",
  method: "GET",
  path: "/workflows/{id}/diff",
  input: z.object({ id, from: ordinal.optional().describe("By default, the published version."), to: version }),
  output: z.object({ changes: typed<Change[]>("The changes, by node."), summary: z.array(z.string()) }),
  async handler(context, input) {
    const draft = await loadDraft(context, input.id);
    const from = input.from ?? draft.row.publishedVersion;
    const before = from === null ? emptyWorkflow(draft.row.name) : await treeAt(context, draft, from);
    const changes = diffWorkflows(before, await treeAt(context, draft, input.to));
    const { catalog } = await loadCatalog(context.platform, context.tenantId);
    return { changes, summary: changes.map((change) => describeChange(change, catalog)) };
  },
});

const exportWorkflow = defineOperation({
  name: "workflows.export",
  description: "A workflow as a file to keep or to import elsewhere. It holds no credentials.",
  scope: "workflows:read",
  method: "GET",
  path: "/workflows/{id}/export",
  input: z.object({ id, version, format: z.enum(["code", "json"]).default("code") }),
  output: z.object({ fileName: z.string(), content: z.string() }),
  async handler(context, input) {
    const workflow = await treeAt(context, await loadDraft(context, input.id), input.version);
    const stem = (workflow.name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["workflow"]).join("-").slice(0, 80);
    return input.format === "code"
      ? { fileName: `${stem}.ts`, content: printWorkflow(workflow) }
      : { fileName: `${stem}.json`, content: `${stringifyJson(workflow, 2)}\n` };
  },
});

export const readingOperations = [get, versions, diff, exportWorkflow];
