import { mergeWorkflows, type Workflow } from "@heddle/language";
import { startBuild } from "../build/build.ts";
import type { Proposal } from "./shapes.ts";
import { type ConversationState, say } from "./state.ts";

/** The draft with the proposal applied, and with what the person changed by hand meanwhile. Null where the two clash. */
export function applyProposal(proposal: Proposal, draft: Workflow): Workflow | null {
  const { workflow, conflicts } = mergeWorkflows(proposal.base, draft, proposal.workflow);
  return conflicts.length > 0 ? null : workflow;
}

export function markApproved(state: ConversationState, proposal: Proposal, outcome: string): void {
  proposal.status = "approved";
  Object.assign(state, { intent: null, build: null, guided: null, question: null, runId: null });
  state.settledAt = say(state, "text", outcome).id;
}

export function markRejected(state: ConversationState, proposal: Proposal): void {
  proposal.status = "rejected";
  Object.assign(state, { guided: null, question: null });
  say(state, "text", "I dropped the proposal. Nothing was changed.");
}

/** The person's own change stands. With a model, the same task is planned again on top of it. */
export function markOutdated(state: ConversationState, proposal: Proposal, draft: Workflow): void {
  const lead = "The same part of the workflow was changed by hand meanwhile, so I have not applied this.";
  proposal.status = "replaced";
  state.guided = null;
  if (state.intent && state.mode === "model") {
    startBuild(state, state.intent, draft).confirmed = true;
    say(state, "notice", `${lead} I am planning it again on the workflow as it is now.`);
  } else say(state, "problem", `${lead} Tell me again what you would like.`);
}
