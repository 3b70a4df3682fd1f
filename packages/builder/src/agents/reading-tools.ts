import type { Catalog, LookupOption, Workflow } from "@heddle/language";
import { z } from "zod";
import { type ConversationState, ownWords } from "../conversation/state.ts";
import type { BuilderTools } from "../conversation/tools.ts";
import { evidenceOf } from "../guards/evidence.ts";
import { describeRun, describeWorkflow, labelNodes } from "./describe.ts";
import { type AgentTool, defineTool } from "./run-agent.ts";

/** The conversation agent's own copy of the state, and the workflow that it has open. Its tools add to both. */
export type Desk = { state: ConversationState; open: Workflow; catalog: Catalog; tools: BuilderTools };

const MAX_LISTED = 30;

const listNames = (options: Pick<LookupOption, "name">[]): string =>
  JSON.stringify(options.slice(0, MAX_LISTED).map(({ name }) => name));

export function readingTools<Outcome>(desk: Desk): AgentTool<Outcome>[] {
  const { state, catalog, tools } = desk;
  return [
    defineTool({
      name: "look_up",
      description: "Lists the workspace's own things of one kind, to offer as choices.",
      input: z.object({
        kind: z.string().describe("What stands inside Ref<…>, such as slack.channel."),
        name: z.string().describe("A name to match, or empty for all."),
      }),
      async run({ kind, name }) {
        const kinds = catalog.apps.flatMap((app) => app.lookups.map((lookup) => lookup.name));
        if (!kinds.includes(kind)) return { error: `The kind must be one of: ${kinds.join(", ")}.` };
        if (name.trim() === "") return { text: listNames(await tools.options(kind, "")) };
        const found = await tools.resolve(kind, name);
        if (found.kind === "failed") {
          const hint = found.passing
            ? "It may pass: go on with the person's own words."
            : "The same call will fail again: tell the person.";
          return { error: `${found.message} ${hint}` };
        }
        if (found.kind === "many") return { text: `Several match, so ask which: ${listNames(found.options)}` };
        if (found.kind === "none")
          return { text: `None matches. Offer these, or ask: ${listNames(await tools.options(kind, ""))}` };
        if (evidenceOf(ownWords(state)).hasName(name)) state.lookedUp.push(found.options[0]!.name);
        return { text: `One matches: ${listNames(found.options)}` };
      },
    }),
    defineTool({
      name: "read_runs",
      description: "Shows the open workflow's latest run, and its latest failed one.",
      input: z.object({}),
      async run() {
        if (state.workflowId === null) return { error: "No workflow is open. Use open_workflow." };
        const runs = await tools.runs(state.workflowId, null);
        return {
          text: runs.map((run) => describeRun(run, labelNodes(desk.open))).join("\n\n") || "It has not run yet.",
        };
      },
    }),
    defineTool({
      name: "open_workflow",
      description: "Opens an existing workflow that the person names, when none is open.",
      input: z.object({ name: z.string() }),
      async run({ name }) {
        if (state.workflowId !== null)
          return { error: "This conversation has its own workflow. The person can open another from the home page." };
        const found = await tools.findWorkflows(name);
        const match =
          found.length === 1 ? found[0] : found.find((workflow) => workflow.name.toLowerCase() === name.toLowerCase());
        if (!match)
          return {
            text: `Ask which of these they mean: ${listNames(found.length > 0 ? found : await tools.findWorkflows(""))}`,
          };
        desk.open = await tools.draft(match.id);
        state.workflowId = match.id;
        return { text: describeWorkflow(desk.open, catalog, labelNodes(desk.open)) };
      },
    }),
  ];
}
