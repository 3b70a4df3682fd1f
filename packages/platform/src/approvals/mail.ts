import { runStep } from "../connections/run-step.ts";
import type { Approval } from "../generated/client.ts";
import { newToken } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import { connectionFor } from "./connection.ts";
import { unlessRefused } from "./refused.ts";

type Letter = { to: string; subject: string; text: string };

const PATIENCE_MS = 20_000;

async function sendThrough(platform: Platform, tenantId: string, connection: string, letter: Letter): Promise<boolean> {
  const unavailable = (): never => {
    throw new Error("Sending mail makes no calls of its own.");
  };
  const call = { step: "email.send", connection, input: { ...letter, to: [letter.to] } };
  const attempt = { idempotencyKey: newToken(), startedAt: Date.now(), signal: AbortSignal.timeout(PATIENCE_MS) };
  const context = { ...attempt, progress: null, catalog: { apps: [] }, call: unavailable, remember: unavailable };
  return (await runStep(platform, tenantId, call, context).catch(unlessRefused)) !== undefined;
}

/** By the operator's mail, or without that by the workspace's own email connection. */
export async function askByMail(
  platform: Platform,
  approval: Approval,
  { email, workflowName, token }: { email: string; workflowName: string; token: string },
): Promise<void> {
  const { tenantId, message, expiresAt } = approval;
  const due = expiresAt ? `\n\nPlease decide by ${expiresAt.toUTCString()}.` : "";
  const letterWith = (path: string, ending = ""): Letter => ({
    to: email,
    subject: `Approval needed: ${workflowName.replaceAll(/\s+/g, " ")}`,
    text:
      `${message}\n\nApprove or reject: ${platform.settings.publicUrl}${path}${due}\n\n` +
      `Asked by the Heddle workflow "${workflowName}".${ending}`,
  });
  const personal = letterWith(`/approvals/${token}`, " The link is yours alone.");
  if (platform.mail.configured) return platform.mail.send(personal);
  const connection = await connectionFor(platform, approval, "email");
  // Every member can read the demo's mailbox, so no link that decides may go there.
  const letter = connection?.demo ? letterWith("/inbox") : personal;
  const sent = connection && (await sendThrough(platform, tenantId, connection.name, letter));
  if (!sent || letter !== personal) await platform.mail.send(personal);
}
