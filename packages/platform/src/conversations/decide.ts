import type { ConversationState, Proposal } from "@heddle/builder";
import { requireScope } from "../access/principal.ts";
import { callOperation } from "../operations/call.ts";
import type { OperationContext } from "../operations/define.ts";
import { OperationError } from "../operations/error.ts";
import { builder } from "./load-builder.ts";
import { storeFor } from "./store.ts";

export type Decision = { id: string; proposalId: string; decision: "approve" | "reject"; publish?: boolean };

function waitingProposal({ proposal }: ConversationState, { proposalId, decision }: Decision): Proposal | undefined {
  if (proposal?.id === proposalId && proposal.status === "waiting") return proposal;
  if (proposal?.id === proposalId && proposal.status === (decision === "approve" ? "approved" : "rejected"))
    return undefined;
  const fate =
    proposal?.id === proposalId && proposal.status !== "replaced"
      ? `was already ${proposal.status}`
      : "has been replaced";
  throw new OperationError("conflict", `That proposal ${fate}. Read the conversation's latest messages.`);
}

async function publishSaved({ platform, principal }: OperationContext, id: string, revision: number): Promise<string> {
  try {
    const { version, webhookUrl } = await callOperation(platform, principal, "workflows.publish", { id, revision });
    return `Published as version ${version}.${webhookUrl ? " Its address is on the trigger, in the editor." : ""}`;
  } catch (error) {
    if (error instanceof OperationError) return `It could not be published. ${error.message}`;
    throw error;
  }
}

/** The only way in which a conversation changes a workflow: a person decides, with their own rights. */
export async function decide(context: OperationContext, decision: Decision): Promise<void> {
  const { platform, principal, tenantId } = context;
  const { applyProposal, markApproved, markOutdated, markRejected, say } = await builder();
  const publishes = decision.decision === "approve" && decision.publish === true;
  if (publishes) requireScope(principal, "workflows:publish");
  const store = storeFor(platform, { tenantId, id: decision.id });
  const saved = await store.update(async (state) => {
    const proposal = waitingProposal(state, decision);
    if (!proposal) return undefined;
    if (decision.decision === "reject") return void markRejected(state, proposal);
    if (state.workflowId === null)
      throw new OperationError("conflict", "The proposal is not ready yet. Try again in a moment.");
    const draft = await callOperation(platform, principal, "workflows.get", { id: state.workflowId });
    const workflow = applyProposal(proposal, draft.workflow);
    if (!workflow) return void markOutdated(state, proposal, draft.workflow);
    // Saving the same tree twice changes nothing, so this is safe if the update is repeated.
    const result = await callOperation(platform, principal, "workflows.save", {
      id: draft.id,
      revision: draft.revision,
      workflow,
    });
    markApproved(state, proposal, publishes ? "Saved." : "Saved to the draft. Publish it when you are ready.");
    return result;
  });
  if (!saved || !publishes) return;
  const outcome = await publishSaved(context, saved.id, saved.revision);
  await store.update((state) => void say(state, "text", outcome));
}
