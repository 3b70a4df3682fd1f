import type { SlackClient } from "@heddle/connectors/slack/client";
import { openDirect } from "@heddle/connectors/slack/direct-message";
import { escapeForSink } from "@heddle/language";
import { type Principal, requireScope } from "../access/principal.ts";
import { recordAudit } from "../audit/record.ts";
import { withClient } from "../connections/clients.ts";
import type { Approval } from "../generated/client.ts";
import type { Platform } from "../kernel/platform.ts";
import { connectionFor } from "./connection.ts";
import { decideApproval } from "./decide.ts";
import { describeDecision } from "./view.ts";

/** The `action_id`s of an approval's buttons. Each one's `value` is the approval's id. */
const APPROVAL_ACTIONS = { approve: "approval:approve", reject: "approval:reject" } as const;

const PATIENCE_MS = 10_000;
/** A section holds 3,000 characters, and escaping can lengthen a text. */
const LONGEST_TEXT = 2900;

function question({ message }: Approval): { type: "section"; text: { type: "mrkdwn"; text: string; verbatim: true } } {
  const whole = escapeForSink("mrkdwn", message) || "Approve this?";
  const text =
    whole.length > LONGEST_TEXT ? `${whole.slice(0, LONGEST_TEXT).replace(/&\w*$/, "")}… (more in Heddle)` : whole;
  return { type: "section", text: { type: "mrkdwn", text, verbatim: true } };
}

const note = (text: string) => ({ type: "context" as const, elements: [{ type: "plain_text" as const, text }] });

export async function askInSlack(
  platform: Platform,
  approval: Approval,
  { email, workflowName }: { email: string; workflowName: string },
): Promise<{ slackChannel: string; slackTs: string | undefined } | undefined> {
  const connection = (await connectionFor(platform, approval, "slack"))?.name;
  if (!connection) return undefined;
  const button = (label: string, action: string, style: "primary" | "danger") =>
    ({
      type: "button",
      text: { type: "plain_text", text: label },
      action_id: action,
      value: approval.id,
      style,
    }) as const;
  const buttons = [
    button("Approve", APPROVAL_ACTIONS.approve, "primary"),
    button("Reject", APPROVAL_ACTIONS.reject, "danger"),
  ];
  const asked = question(approval);
  const blocks = [
    asked,
    note(`Asked by the workflow "${workflowName}"`),
    { type: "actions" as const, elements: buttons },
  ];
  return withClient(platform, approval.tenantId, { app: "slack", connection }, async (slack: SlackClient) => {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const channel = await openDirect(slack, email, signal);
    const { ts } = await slack.call(signal, (api) => api.chat.postMessage({ channel, text: asked.text.text, blocks }));
    return { slackChannel: channel, slackTs: ts };
  });
}

/** A member's press of a button. It gives the text that takes the buttons' place. */
export async function decideFromSlack(
  platform: Platform,
  principal: Principal,
  { actionId, value: id }: { actionId: string; value: string },
): Promise<string> {
  requireScope(principal, "approvals:decide");
  const approved = actionId === APPROVAL_ACTIONS.approve;
  const { tenantId, userId } = principal;
  const { approval, decidedNow } = await decideApproval(platform, tenantId, id, { userId }, { approved, via: "slack" });
  await recordAudit(platform, principal, { action: "approvals.decide", target: id, details: { approved, decidedNow } });
  return describeDecision(approval);
}

/** Replaces the buttons with the outcome, for everyone who was asked. */
export async function showDecisionInSlack(platform: Platform, approval: Approval): Promise<void> {
  const where = { approvalId: approval.id, slackTs: { not: null } };
  const asked = await platform.db.tenant(approval.tenantId, (tx) => tx.approvalRecipient.findMany({ where }));
  if (asked.length === 0) return;
  const [section, outcome] = [question(approval), describeDecision(approval)];
  const shown = { text: `${section.text.text}\n${escapeForSink("mrkdwn", outcome)}`, blocks: [section, note(outcome)] };
  const connection = (await connectionFor(platform, approval, "slack"))?.name;
  await withClient(platform, approval.tenantId, { app: "slack", connection }, async (slack: SlackClient) => {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (const { slackChannel, slackTs } of asked) {
      await slack.call(signal, (api) => api.chat.update({ channel: slackChannel!, ts: slackTs!, ...shown }));
    }
  });
}
