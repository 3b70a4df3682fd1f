import type { Environment, Job } from "@heddle/builder";
import { emptyWorkflow } from "@heddle/language";
import { type Principal, principalFor } from "../access/principal.ts";
import type { Platform } from "../kernel/platform.ts";
import { meteredModel } from "../models/model-for.ts";
import { loadModelSettings } from "../models/settings.ts";
import { callOperation } from "../operations/call.ts";
import { OperationError } from "../operations/error.ts";
import { builder } from "./load-builder.ts";
import {
  type ConversationRef,
  findConversation,
  loadConversation,
  stateOf,
  type StoredConversation,
  storeFor,
} from "./store.ts";
import { toolsFor } from "./tools.ts";

export type Progress = { jobs: Job[]; inSlack: boolean };

async function memberOf(
  platform: Platform,
  tenantId: string,
  { userId, scopes }: StoredConversation,
): Promise<Principal> {
  const member = await principalFor(platform, tenantId, userId, { via: "builder", scopes });
  if (!member?.scopes.includes("conversations:write"))
    throw new OperationError("forbidden", "You may no longer build workflows in this workspace.");
  return member;
}

async function environmentFor(
  platform: Platform,
  ref: ConversationRef,
  member: Principal,
  signal: AbortSignal,
): Promise<Environment> {
  const { choice, caps } = await loadModelSettings(platform, ref.tenantId);
  return {
    store: storeFor(platform, ref),
    tools: toolsFor(platform, member),
    models: choice && ((role) => meteredModel(platform, ref.tenantId, choice, caps, role)),
    tokensPerBuild: caps.tokensPerBuild,
    signal,
  };
}

/** A conversation in Slack has no workflow until there is a proposal to see on a canvas. */
async function ensureWorkflow(platform: Platform, ref: ConversationRef, member: Principal): Promise<void> {
  const state = stateOf(await loadConversation(platform, ref));
  if (state.workflowId !== null || !state.proposal) return;
  const { id } = await callOperation(platform, member, "workflows.create", {
    workflow: emptyWorkflow(state.proposal.base.name),
  });
  await storeFor(platform, ref).update((current) => void (current.workflowId ??= id));
}

/** Does all that needs no model, and says which agents must run. */
export async function advanceConversation(
  platform: Platform,
  ref: ConversationRef,
  signal: AbortSignal,
): Promise<Progress> {
  const stored = await findConversation(platform, ref);
  if (!stored) return { jobs: [], inSlack: false };
  const { advance } = await builder();
  try {
    const member = await memberOf(platform, ref.tenantId, stored);
    const jobs = await advance(await environmentFor(platform, ref, member, signal));
    if (stored.inSlack) await ensureWorkflow(platform, ref, member);
    return { jobs, inSlack: stored.inSlack };
  } catch (error) {
    if (!(error instanceof OperationError) || !["forbidden", "not_found"].includes(error.code)) throw error;
    await abandonWork(platform, ref, error.message);
    return { jobs: [], inSlack: stored.inSlack };
  }
}

export async function runAgentJob(
  platform: Platform,
  ref: ConversationRef,
  job: Job,
  signal: AbortSignal,
): Promise<void> {
  const member = await memberOf(platform, ref.tenantId, await loadConversation(platform, ref));
  await (await builder()).runJob(await environmentFor(platform, ref, member, signal), job);
}

export async function failAgentJob(platform: Platform, ref: ConversationRef, job: Job, message: string): Promise<void> {
  const { failJob } = await builder();
  if (await findConversation(platform, ref))
    await storeFor(platform, ref).update((state) => failJob(state, job, message));
}

export async function abandonWork(platform: Platform, ref: ConversationRef, reason: string): Promise<void> {
  const { giveUp, statusOf } = await builder();
  if (!(await findConversation(platform, ref))) return;
  await storeFor(platform, ref).update((state) => {
    if (statusOf(state) === "working") giveUp(state, reason);
  });
}
