import {
  type Catalog,
  describeNode,
  findNode,
  mapNodes,
  parseWorkflow,
  printWorkflow,
  TRIGGER_ID,
  type Workflow,
} from "@heddle/language";
import { z } from "zod";
import { type Build, type Plan, stopBuild } from "../build/build.ts";
import { previewOf } from "../build/preview.ts";
import { type Environment, isBlank } from "../conversation/environment.ts";
import type { ConversationState } from "../conversation/state.ts";
import { entriesForIntent } from "../discover/relevant.ts";
import { renderApps, renderEntries } from "../discover/render-catalog.ts";
import { focusOn } from "../discover/render-schema.ts";
import { requestFor } from "../prompts/render.ts";
import { catalogTools, describeRefusal, type Refusal, refuseTool } from "./catalog-tools.ts";
import { describeIntent, SETTINGS_ID, today } from "./describe.ts";
import { workflowIn } from "./loose-replies.ts";
import { defineTool, fieldSoFar, runAgent } from "./run-agent.ts";
import { throttle } from "./throttle.ts";

type Outcome = { plan: Plan } | { refusal: Refusal };

const CATALOG_LENGTH = 11_000;
const LENGTH_PER_REQUIREMENT = 1500;

/** Without its tests, its import, or the numbers of an earlier task's requirements. */
function sourceOf(workflow: Workflow): string {
  const steps = mapNodes(workflow.steps, ({ serves: _serves, ...node }) => node);
  return printWorkflow({ ...workflow, steps, tests: [] })
    .replace(/^import [^;]*;\s*/, "")
    .trim();
}

const unwrapped = (source: string): string =>
  parseWorkflow(source).diagnostics.length === 0 ? source : (workflowIn(source) ?? source);

function describeChangeable({ base, intent }: Build, catalog: Catalog): string {
  if (isBlank(base)) return "";
  const lines = intent.touches.map((id) => {
    if (id === TRIGGER_ID) return "- The trigger";
    const node = id === SETTINGS_ID ? undefined : findNode(base, id);
    return node ? `- ${describeNode(node, catalog)}` : "- The workflow's name and settings";
  });
  return lines.join("\n") || "Nothing.";
}

/** The planner's whole world: the intent, the open workflow and the catalog. The chat is not in it. */
function requestOf(build: Build, catalog: Catalog, timeZone: string): string {
  const { intent, base, feedback } = build;
  const task = describeIntent(intent);
  const workflow = isBlank(base) ? "" : sourceOf(base);
  const length = CATALOG_LENGTH + LENGTH_PER_REQUIREMENT * Math.min(intent.requirements.length, 12);
  return requestFor("plan", {
    apps: renderApps(catalog),
    catalog: renderEntries(catalog, entriesForIntent(catalog, intent, base), focusOn(`${task}\n${workflow}`), length),
    workflow,
    changeable: describeChangeable(build, catalog),
    task,
    timeZone,
    today: today(timeZone),
    plan: build.plan?.source ?? "",
    problems: feedback
      .map(({ line, message, detail = "" }) => `- ${line ? `Line ${line}: ` : ""}${message} ${detail}`.trim())
      .join("\n"),
  });
}

export async function plan(
  environment: Environment,
  snapshot: ConversationState,
  build: Build,
): Promise<(state: ConversationState, build: Build) => void> {
  const catalog = await environment.tools.catalog();
  const live = throttle();
  let preview = build.base;
  const showPreview = async (json: string): Promise<void> => {
    const next = previewOf(fieldSoFar(json, "source") ?? "", preview);
    if (next) await environment.store.show({ preview: (preview = next) });
  };
  try {
    const outcome = await runAgent<Outcome>(environment, {
      role: "plan",
      request: requestOf(build, catalog, snapshot.person.timeZone),
      tools: [
        defineTool({
          name: "submit_plan",
          description: "Submits the whole workflow.",
          input: z.object({
            source: z.string().max(200_000),
            triggerServes: z.array(z.int()).describe("The requirements that the trigger and its settings serve."),
            objection: z
              .string()
              .max(1000)
              .nullable()
              .describe("Null, unless a failed example contradicts the task. Then say how."),
          }),
          run: ({ source, ...rest }) => ({ done: { plan: { source: unwrapped(source), ...rest } } }),
        }),
        refuseTool<Outcome>((refusal) => ({ refusal })),
        ...catalogTools<Outcome>(catalog),
      ],
      onText(text) {
        const source = workflowIn(text);
        if (source === undefined) return { error: "Call submit_plan, or refuse." };
        const triggerServes = build.intent.requirements.flatMap(({ kind, number }) =>
          kind === "trigger" ? number : [],
        );
        return { done: { plan: { source, triggerServes, objection: null } } };
      },
      onProgress({ tool, text }) {
        // Half of an edited workflow would look as if the rest were being removed.
        if (tool === "submit_plan" && isBlank(build.base)) live.push(() => showPreview(text));
      },
    });
    return (state, current) => {
      if ("plan" in outcome) return void Object.assign(current, { plan: outcome.plan, phase: "check" });
      state.gaps.push(outcome.refusal.capability);
      stopBuild(current, describeRefusal(outcome.refusal));
    };
  } finally {
    await live.close();
  }
}
