import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import type { Conversation } from "@heddle/builder";
import { eventually, type Workspace } from "../../harness.ts";
import { type Door, type Fact, playUser, transcriptOf } from "../support/user.ts";

export type TrialOptions = {
  /** The settings that point Heddle at the relay. */
  env: Record<string, string>;
  /** How long a model may take. */
  timeoutMs: number;
  log(text: string): void;
};

export type Trial = (options: TrialOptions) => Promise<void>;

export const recordingOf = (name: string) => fileURLToPath(new URL(`../recordings/${name}.json`, import.meta.url));

/** Talks until there is a proposal, approves it and sees it published. */
export async function buildAndPublish(
  workspace: Workspace,
  door: Door,
  request: string,
  facts: Fact[],
  { log }: TrialOptions,
) {
  const proposed: Conversation = await playUser(door, request, facts);
  log(`${transcriptOf(proposed)}\n${JSON.stringify(proposed.usage)}`);
  assert.equal(proposed.status, "proposed", transcriptOf(proposed));
  const published = await door.approveAndPublish();
  const workflow = await workspace.call("workflows.get", { id: published.workflowId! });
  log(workflow.code);
  assert.equal(workflow.publishedVersion, 1, transcriptOf(published));
  return workflow;
}

export async function assertRunSucceeds(
  workspace: Workspace,
  workflowId: string,
  count: number,
  { timeoutMs }: TrialOptions,
) {
  const runs = await eventually(async () => {
    const { runs: all } = await workspace.call("runs.list", { workflowId });
    return all.length === count && all.every(({ status }) => !["queued", "running", "waiting"].includes(status)) && all;
  }, timeoutMs);
  assert.deepEqual(runs && [runs[0]!.status, runs[0]!.error], ["succeeded", null]);
}
