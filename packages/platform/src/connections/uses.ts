import { AGENT_STEP, appsMentionedIn, CODE_STEP } from "@heddle/connectors";
import {
  type Catalog,
  constantValue,
  findApp,
  inputAt,
  type StepNode,
  TRIGGER_ID,
  walkNodes,
  type Workflow,
} from "@heddle/language";

import { connectionIn } from "./find.ts";

/** `connection` is the one that it names, or else the app's default. */
export type ConnectionUse = { nodeId: string; step: string; app: string; connection: string; named: boolean };

/** The apps that sandboxed code or an agent can reach. When that is decided at run time, it is all of them. */
function appsReachedBy(node: StepNode, catalog: Catalog): string[] {
  const all = catalog.apps.map((app) => app.name);
  if (node.step === CODE_STEP) {
    const run = inputAt(node.input, "run");
    return run?.kind === "code" ? appsMentionedIn(run.source).filter((app) => all.includes(app)) : all;
  }
  if (node.step !== AGENT_STEP) return [];
  const tools = constantValue(inputAt(node.input, "tools"));
  return Array.isArray(tools) ? tools.map((tool) => String(tool).split(".")[0]!) : all;
}

export function connectionUses(workflow: Workflow, catalog: Catalog): ConnectionUse[] {
  function use(nodeId: string, step: string, entry: string, named?: string): ConnectionUse[] {
    const app = findApp(catalog, entry);
    const connection = connectionIn(catalog, entry, named);
    return app && connection !== undefined
      ? [{ nodeId, step, app: app.name, connection, named: named !== undefined }]
      : [];
  }
  const { trigger } = workflow;
  const steps = [...walkNodes(workflow.steps)].filter((node) => node.kind === "step");
  return [
    ...(trigger ? use(TRIGGER_ID, trigger.name, trigger.name, trigger.connection) : []),
    ...steps.flatMap((node) => [
      ...use(node.id, node.step, node.step, node.options?.connection),
      ...appsReachedBy(node, catalog).flatMap((app) => use(node.id, node.step, `${app}.`)),
    ]),
  ];
}
