import { type Rehearsal, rehearse, runTests, sampleFor, type TestResult } from "@heddle/engine";
import {
  type Catalog,
  checkSource,
  findTrigger,
  type Json,
  parseWorkflow,
  schemasFor,
  type Workflow,
} from "@heddle/language";
import { z } from "zod";
import { loadCatalog, resolveNames } from "../../catalog/index.ts";
import { checkConnectionUse } from "../../connections/index.ts";
import { defineOperation, type OperationContext } from "../../operations/define.ts";
import { jsonValue, typed } from "../../operations/shapes.ts";
import { checkDraft } from "../check.ts";
import { loadDraft } from "../drafts.ts";
import { contentOrId, readContentOrDraft } from "../given.ts";
import { hasErrors, refuseWith } from "../refusals.ts";
import { realReadsFor, rehearsingFor } from "../rehearsal.ts";
import { reviewForPublishing } from "../review.ts";
import { diagnostics, WORKFLOW_BODY_BYTES } from "../shapes.ts";

const common = { method: "POST", readOnly: true, maxBodyBytes: WORKFLOW_BODY_BYTES } as const;

const check = defineOperation({
  ...common,
  name: "workflows.check",
  description: "Find a workflow's problems against this workspace's real fields and tools. Saves nothing.",
  scope: "workflows:read",
  path: "/workflows/check",
  input: contentOrId.extend({
    publish: z.boolean().optional().describe("Do all that publishing does: look up names, and run the saved tests."),
  }),
  output: z.object({ diagnostics }),
  async handler(context, input) {
    const { catalog } = await loadCatalog(context.platform, context.tenantId);
    if (input.source === undefined) {
      const workflow = await readContentOrDraft(context, input);
      return input.publish
        ? reviewForPublishing(context, workflow, catalog)
        : { diagnostics: checkDraft(workflow, catalog) };
    }
    const previous = input.id === undefined ? undefined : (await loadDraft(context, input.id)).workflow;
    const parsed = input.publish ? parseWorkflow(input.source, { previous }) : undefined;
    if (parsed?.workflow) return reviewForPublishing(context, parsed.workflow, catalog, parsed.locations);
    return checkSource(input.source, catalog, { previous });
  },
});

const result = z.union([z.strictObject({ output: jsonValue }), z.strictObject({ error: z.string() })], {
  error: 'expected { "output": … } or { "error": "…" }',
});

const example = contentOrId.extend({
  trigger: jsonValue.optional().describe("The event; for a webhook, { body, headers, query }. By default, a sample."),
  results: z
    .record(
      z.string(),
      z.union([result, z.array(result)], { error: 'expected { "output": … }, { "error": "…" }, or a list of them' }),
    )
    .optional()
    .describe("What steps reply, by catalog name: one result for every call, or a list. Others reply with a sample."),
  now: z.iso.datetime({ offset: true }).optional().describe("Where the virtual clock starts."),
});

const outcome = z.object({
  status: z.enum(["succeeded", "failed"]),
  trigger: jsonValue,
  output: jsonValue,
  error: typed<Rehearsal["error"]>("What failed, or null."),
  calls: typed<Rehearsal["calls"]>("Every step call, in the order begun."),
  entries: typed<Rehearsal["entries"]>("The journal."),
  diagnostics,
});

const rehearseDraft = defineOperation({
  ...common,
  name: "workflows.rehearse",
  description: "Run a workflow on an example event, calling nothing outside, and see every call that it would make.",
  scope: "workflows:read",
  path: "/workflows/rehearse",
  input: example,
  output: outcome,
  async handler(context, input) {
    const { catalog } = await loadCatalog(context.platform, context.tenantId);
    return tryOut(context, await readContentOrDraft(context, input), catalog, input);
  },
});

const testRun = defineOperation({
  ...common,
  name: "workflows.testRun",
  description: "Rehearse with real reads from the connected systems. Every write is still only captured.",
  scope: "workflows:write",
  path: "/workflows/test-run",
  // It changes nothing, but it reads with the workspace's credentials.
  readOnly: false,
  input: example,
  output: outcome,
  async handler(context, input) {
    const { platform, principal, tenantId } = context;
    const draft = await readContentOrDraft(context, input);
    const { catalog } = await loadCatalog(platform, tenantId);
    const barred = await checkConnectionUse(platform, principal, draft, catalog);
    if (hasErrors(barred)) throw refuseWith("The test run was not started.", barred);
    const named = await resolveNames(platform, tenantId, draft, catalog, principal);
    if (hasErrors(named.diagnostics)) throw refuseWith("The test run was not started.", named.diagnostics);
    return tryOut(context, named.workflow, catalog, { ...input, ...realReadsFor(context) });
  },
});

const test = defineOperation({
  ...common,
  name: "workflows.test",
  description: "Run a workflow's saved tests, calling nothing outside.",
  scope: "workflows:read",
  path: "/workflows/test",
  input: contentOrId,
  output: z.object({ tests: typed<TestResult[]>("Each test, whether it passed, and its rehearsal.") }),
  async handler(context, input) {
    const { catalog } = await loadCatalog(context.platform, context.tenantId);
    return { tests: await runTests(await readContentOrDraft(context, input), catalog, rehearsingFor(context)) };
  },
});

async function tryOut(
  context: OperationContext,
  workflow: Workflow,
  catalog: Catalog,
  given: Pick<z.output<typeof example>, "trigger" | "results" | "now"> & ReturnType<typeof realReadsFor>,
): Promise<z.output<typeof outcome>> {
  const { results, now, read, trigger = sampleEvent(workflow, catalog) } = given;
  const rehearsal = await rehearse({ workflow, catalog, trigger, results, now, read, ...rehearsingFor(context) });
  return { ...rehearsal, trigger, diagnostics: checkDraft(workflow, catalog) };
}

function sampleEvent({ trigger }: Workflow, catalog: Catalog): Json {
  const entry = trigger && findTrigger(catalog, trigger.name);
  return entry ? sampleFor(schemasFor(catalog, entry, trigger.input).output) : {};
}

export const tryingOperations = [check, rehearseDraft, testRun, test];
