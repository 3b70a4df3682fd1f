import { eventually } from "../../../server/test/harness.ts";
import type { Visitor } from "./app.ts";

export function workflowSource(name: string, body: string, trigger: string = "triggers.manual({})"): string {
  return `import { workflow, triggers, named, approval, http, slack } from "./heddle.sdk";
export default workflow({ name: ${JSON.stringify(name)}, trigger: ${trigger}, async run(trigger) {\n${body}\n} });`;
}

/** Publishes a workflow, runs it, and waits until the run has this status. */
export async function runUntil(
  { call }: Pick<Visitor, "call">,
  status: string,
  source: string,
): Promise<{ workflowId: string; runId: string }> {
  const { id: workflowId } = await call("workflows.push", { source, publish: true });
  const { runId } = await call("runs.start", { workflowId, input: {} });
  await eventually(async () => (await call("runs.get", { id: runId })).status === status);
  return { workflowId, runId };
}
