import assert from "node:assert/strict";
import { eventually, type Heddle, type Workspace } from "../harness.ts";

export async function demoWorkspace(heddle: Heddle) {
  const workspace = await heddle.workspace();
  await workspace.call("demo.enable");
  return workspace;
}

export async function publishTemplate({ call }: Workspace, id: string, timeZone?: string) {
  const { workflowId } = await call("templates.use", { id, timeZone });
  const { warnings, webhookUrl } = await call("workflows.publish", { id: workflowId });
  assert.deepEqual(warnings, []);
  return { workflowId, webhookUrl };
}

export async function listRuns({ call }: Workspace, workflowId: string) {
  return (await call("runs.list", { workflowId })).runs;
}

/** Waits until the workflow has exactly this many runs, and all of them have succeeded. */
export async function succeeded(workspace: Workspace, workflowId: string, count = 1) {
  const runs = await eventually(async () => {
    const found = await listRuns(workspace, workflowId);
    return (
      found.length >= count && found.every((run) => !["queued", "running", "waiting"].includes(run.status)) && found
    );
  });
  assert.deepEqual(
    runs.map((run) => run.error?.message ?? run.status),
    Array(count).fill("succeeded"),
  );
  return runs;
}

/** What has reached one demo system, oldest first. */
export async function arrived({ call }: Workspace, system: string) {
  return (await call("demo.arrivals", { system })).arrivals.toReversed();
}

export async function said({ call }: Workspace, channel: string) {
  return (await call("demo.slack", { channel })).messages.map((message) => message.text);
}

export function workflowSource(trigger: string, body: string) {
  return `export default workflow({ name: "${crypto.randomUUID()}", trigger: ${trigger}, async run(trigger) { ${body} } });`;
}
