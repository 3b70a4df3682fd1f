import type { Diagnostic } from "@heddle/language";
import { OperationError, type OperationInput, type OperationOutput } from "@heddle/platform";
import { codeEditSchema } from "@heddle/platform/workflows/code-edits";
import { hasErrors } from "@heddle/platform/workflows/refusals";
import { z } from "zod";
import { briefDiagnostics, briefOutline } from "./present.ts";
import { defineTool, eventOf, inputsOf, type ToolContext } from "./tool.ts";

const structureEdits = [
  z
    .strictObject({ op: z.literal("remove"), ids: z.array(z.string()).min(1) })
    .describe("Remove nodes, with all inside them."),
  z
    .strictObject({ op: z.literal("rename"), id: z.string(), name: z.string() })
    .describe("Rename a node's result, and every use of it."),
] as const;

function afterSaving(diagnostics: Diagnostic[]): string {
  return hasErrors(diagnostics)
    ? "The draft is saved, but has errors. Correct them with edit_workflow."
    : "The draft is saved, and does not run yet. Rehearse it, show the user, and publish once they agree.";
}

function afterRehearsal(
  { status, calls, diagnostics }: OperationOutput<"workflows.rehearse">,
  scripted: string[],
): string {
  if (hasErrors(diagnostics)) return "Correct the diagnostics first: with errors, this rehearsal proves nothing.";
  if (status === "failed")
    return "It failed. First see that your trigger and results have the shapes that describe_steps gives; a webhook's fields go in body. If they do, and you did not mean it to fail, mend the workflow.";
  const unused = scripted.filter((name) => !calls.some(({ step }) => step === name));
  const note = unused.length > 0 ? `It never called ${unused.join(", ")}, so those results were not used. ` : "";
  return `${note}Compare each call with what the user asked for. Also try an event for which nothing should happen.`;
}

async function tryOut(
  { call }: ToolContext,
  operation: "workflows.rehearse" | "workflows.testRun",
  input: OperationInput<"workflows.rehearse">,
): Promise<object> {
  const rehearsal = await call(operation, { ...input, trigger: eventOf(input.trigger) });
  const { status, trigger, output, error, calls, diagnostics } = rehearsal;
  return {
    status,
    trigger,
    output,
    error,
    calls: calls.map(({ step, input: given, effect }) => ({ step, input: given, effect })),
    diagnostics: briefDiagnostics(diagnostics),
    next: afterRehearsal(rehearsal, Object.keys(input.results ?? {})),
  };
}

const list = defineTool({
  name: "list_workflows",
  title: "List workflows",
  description: "The workspace's workflows, with their ids, health, last run and next run.",
  operation: "workflows.list",
  effect: "read",
  input: inputsOf("workflows.list", "search", "status", "offset"),
  async run({ call }, input) {
    const { total, workflows } = await call("workflows.list", { ...input, limit: 50 });
    return {
      total,
      workflows: workflows.map(({ ownerId: _owner, createdAt: _created, recentRuns: _runs, ...rest }) => rest),
    };
  },
});

const get = defineTool({
  name: "get_workflow",
  title: "Read a workflow",
  description: "A workflow's source, its revision, an outline with each node's id, and its problems.",
  operation: "workflows.get",
  effect: "read",
  input: inputsOf("workflows.get", "id", "version"),
  async run({ call, link }, input) {
    const { workflow: _tree, code, outline, diagnostics, ...summary } = await call("workflows.get", input);
    const url = link(`/workflow?id=${summary.id}`);
    return {
      ...summary,
      url,
      source: code,
      outline: briefOutline(outline),
      diagnostics: briefDiagnostics(diagnostics),
    };
  },
});

const check = defineTool({
  name: "check_workflow",
  title: "Check a workflow",
  description:
    "Do every check that publishing does on source or on a saved draft: types, real fields, named(…) lookups and saved tests. Saves nothing.",
  operation: "workflows.check",
  effect: "read",
  input: inputsOf("workflows.check", "source", "id"),
  async run({ call }, input) {
    const { diagnostics } = await call("workflows.check", { ...input, publish: true });
    const ok = !hasErrors(diagnostics);
    const next = ok ? "Weigh any warnings, then call rehearse_workflow." : "Correct each error, and check again.";
    return { ok, diagnostics: briefDiagnostics(diagnostics), next };
  },
});

const rehearse = defineTool({
  name: "rehearse_workflow",
  title: "Rehearse a workflow",
  description:
    "Run source or a saved draft on an example event, calling nothing outside. Gives every call that it would make.",
  operation: "workflows.rehearse",
  effect: "read",
  input: inputsOf("workflows.rehearse", "source", "id", "trigger", "results", "now"),
  run: (context, input) => tryOut(context, "workflows.rehearse", input),
});

const testRun = defineTool({
  name: "test_workflow",
  title: "Rehearse with real data",
  description:
    "Like rehearse_workflow, but steps that only read use the real connected systems. Writes are captured, never sent.",
  operation: "workflows.testRun",
  effect: "read",
  input: inputsOf("workflows.testRun", "source", "id", "trigger", "results"),
  run: (context, input) => tryOut(context, "workflows.testRun", input),
});

const save = defineTool({
  name: "save_workflow",
  title: "Save a draft",
  description:
    "Save source as a draft. Without id, it makes a new workflow. With id and revision, it replaces that draft; for a small change prefer edit_workflow.",
  operation: "workflows.push",
  effect: "draft",
  input: inputsOf("workflows.push", "source", "revision").extend({
    id: z.string().optional().describe("The workflow to replace. Without it, a new one is made."),
  }),
  async run({ call, link }, input) {
    if (input.id !== undefined && input.revision === undefined) {
      throw new OperationError(
        "invalid_input",
        "Give the revision from get_workflow too, so that nobody's changes are overwritten.",
      );
    }
    const { id, revision, created, changes, diagnostics } = await call("workflows.push", {
      ...input,
      createOnly: true,
    });
    const url = link(`/workflow?id=${id}`);
    return {
      id,
      revision,
      created,
      url,
      changes,
      diagnostics: briefDiagnostics(diagnostics),
      next: afterSaving(diagnostics),
    };
  },
});

const edit = defineTool({
  name: "edit_workflow",
  title: "Edit a draft",
  description:
    "Change a saved draft. The edits apply in order, all or none. Node ids and the exact code come from get_workflow. Tell the user only the changes that the reply lists.",
  operation: "workflows.edit",
  effect: "draft",
  input: inputsOf("workflows.edit", "id", "revision").extend({
    edits: z.array(z.discriminatedUnion("op", [...codeEditSchema.options, ...structureEdits])).min(1),
  }),
  async run({ call }, input) {
    const { outline, diagnostics, ...saved } = await call("workflows.edit", input);
    const next =
      saved.changes.length > 0 ? afterSaving(diagnostics) : "Nothing changed: the draft already read that way.";
    return { ...saved, outline: briefOutline(outline), diagnostics: briefDiagnostics(diagnostics), next };
  },
});

const publish = defineTool({
  name: "publish_workflow",
  title: "Publish a workflow",
  description:
    "Make the saved draft the version that runs, for real, from now on. Do it only when the user has asked for that. It is refused if a check or a saved test fails.",
  operation: "workflows.publish",
  effect: "live",
  input: inputsOf("workflows.publish", "id", "revision", "note"),
  async run({ call, link }, input) {
    const { warnings, ...published } = await call("workflows.publish", input);
    return { ...published, url: link(`/workflow?id=${published.id}`), warnings: briefDiagnostics(warnings) };
  },
});

export const workflowTools = [list, get, check, rehearse, testRun, save, edit, publish];
