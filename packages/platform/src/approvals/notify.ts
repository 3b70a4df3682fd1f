import type { Approval, ApprovalRecipient } from "../generated/client.ts";
import { hashToken, newToken } from "../kernel/ids.ts";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { createRateLimiter } from "../kernel/rate-limit.ts";
import { activeRuns } from "../runs/active.ts";
import { askByMail } from "./mail.ts";
import { unlessRefused } from "./refused.ts";
import { askInSlack, showDecisionInSlack } from "./slack.ts";

const MOST_TRIES = 8;

/** A workflow can name any address, and the operator's mail server must not become a way to send spam. */
const mailsToOutsiders = perPlatform(() =>
  createRateLimiter({ count: 500, windowMs: 3_600_000, what: "approval mails" }),
);

/** Says that an approval has been closed. */
export function announceApproval(platform: Platform, approval: Approval): void {
  platform.events.publish(approval.tenantId, { topic: "inbox", type: "approval" });
  activeRuns(platform).inBackground("show a decision in Slack", showDecisionInSlack(platform, approval));
}

async function notify(platform: Platform, recipient: ApprovalRecipient & { approval: Approval }): Promise<void> {
  const { approval, approvalId, email, tenantId } = recipient;
  const save = (data: Partial<ApprovalRecipient>): Promise<unknown> =>
    platform.db.tenant(tenantId, (tx) => tx.approvalRecipient.updateMany({ where: { approvalId, email }, data }));
  if (approval.status !== "pending" || recipient.tries > MOST_TRIES) return void (await save({ notifyAt: null }));
  const where = { id: approval.workflowId };
  const { name } = await platform.db.tenant(tenantId, (tx) =>
    tx.workflow.findUniqueOrThrow({ where, select: { name: true } }),
  );

  async function byMail(): Promise<void> {
    if (recipient.mailed) return;
    if (!recipient.userId && platform.mail.configured) mailsToOutsiders(platform).take(tenantId);
    const token = newToken();
    await save({ tokenHash: hashToken(token) });
    await askByMail(platform, approval, { email, workflowName: name, token });
    await save({ mailed: true });
  }
  async function bySlack(): Promise<void> {
    if (recipient.slackTs || !recipient.userId) return;
    const posted = await askInSlack(platform, approval, { email, workflowName: name }).catch(unlessRefused);
    if (posted) await save(posted);
  }
  const failure = (await Promise.allSettled([byMail(), bySlack()])).find((result) => result.status === "rejected");
  if (failure) platform.log.warn({ err: failure.reason, approvalId }, "Could not tell an approver yet");
  else await save({ notifyAt: null });
}

/** Tells those who have not been told: of one approval, or of any. A failed try is repeated later, ever less often. */
export async function notifyApprovers(platform: Platform, approvalId?: string): Promise<void> {
  const { systemClient } = platform.db;
  const due = await systemClient.$queryRaw<{ approvalId: string; email: string }[]>`
    UPDATE approval_recipient SET tries = tries + 1, notify_at = now() + interval '1 minute' * 2 ^ tries
    WHERE (approval_id, email) IN (
      SELECT approval_id, email FROM approval_recipient
      WHERE notify_at <= now() + interval '1 second' AND approval_id = coalesce(${approvalId ?? null}, approval_id)
      LIMIT 20 FOR UPDATE SKIP LOCKED)
    RETURNING approval_id AS "approvalId", email`;
  if (due.length === 0) return;
  const recipients = await systemClient.approvalRecipient.findMany({ where: { OR: due }, include: { approval: true } });
  await Promise.all(recipients.map((recipient) => notify(platform, recipient)));
  if (due.length === 20) await notifyApprovers(platform, approvalId);
}
