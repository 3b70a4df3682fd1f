import type { Transaction } from "../database/database.ts";
import { hashToken } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import { notFound, OperationError } from "../operations/error.ts";
import { nudgeRun } from "../runs/nudge.ts";
import { storable } from "../kernel/text.ts";
import { announceApproval } from "./notify.ts";
import { type ApprovalView, viewApproval } from "./view.ts";

/** A member, or the holder of an email address who has proved it with a mailed link. */
export type Decider = { userId: string } | { email: string };

export type Decision = { approved: boolean; comment?: string; via: string };

/** `decidedNow` is false when an earlier decision, or the time-out, stands. */
export type Decided = { approval: ApprovalView; decidedNow: boolean };

async function findApprover(tx: Transaction, approvalId: string, who: Decider): Promise<string | undefined> {
  const named = "email" in who ? { email: who.email.toLowerCase() } : who;
  const recipient = await tx.approvalRecipient.findFirst({ where: { approvalId, ...named } });
  const hasLeft = recipient?.userId && (await tx.member.count({ where: { userId: recipient.userId } })) === 0;
  return hasLeft ? undefined : recipient?.email;
}

async function workflowName(tx: Transaction, id: string): Promise<string> {
  return (await tx.workflow.findUniqueOrThrow({ where: { id }, select: { name: true } })).name;
}

export function readApproval(platform: Platform, tenantId: string, id: string, who: Decider): Promise<ApprovalView> {
  return platform.db.tenant(tenantId, async (tx) => {
    const approval = await tx.approval.findUnique({ where: { id } });
    if (!approval) throw notFound("approval");
    const isApprover = (await findApprover(tx, id, who)) !== undefined;
    return viewApproval(approval, await workflowName(tx, approval.workflowId), isApprover);
  });
}

/** The first decision stands. It is committed together with the nudge that wakes its run. */
export async function decideApproval(
  platform: Platform,
  tenantId: string,
  id: string,
  who: Decider,
  { approved, comment, via }: Decision,
): Promise<Decided> {
  const afterCommit = await platform.db.tenant(tenantId, async (tx) => {
    const approval = await tx.approval.findUnique({ where: { id } });
    if (!approval) throw notFound("approval");
    const decidedBy = await findApprover(tx, id, who);
    if (!decidedBy) throw new OperationError("forbidden", `Only ${approval.approvers.join(" or ")} can decide this.`);
    const now = new Date();
    const [decided] = await tx.approval.updateManyAndReturn({
      where: { id, status: "pending", OR: [{ expiresAt: null }, { expiresAt: { gt: now } }] },
      data: {
        status: approved ? "approved" : "rejected",
        decidedBy,
        decidedVia: via,
        decidedAt: now,
        comment: storable(comment?.trim() ?? "", 4000) || null,
      },
    });
    if (!decided) return undefined;
    const wake = await nudgeRun(platform, tx, approval.runId);
    return () => {
      wake();
      announceApproval(platform, decided);
    };
  });
  afterCommit?.();
  return { approval: await readApproval(platform, tenantId, id, who), decidedNow: afterCommit !== undefined };
}

/** Whose link this is. */
export function findApprovalLink(
  { db }: Platform,
  token: string,
): Promise<{ tenantId: string; approvalId: string; email: string } | null> {
  const select = { tenantId: true, approvalId: true, email: true };
  return db.systemClient.approvalRecipient.findUnique({ where: { tokenHash: hashToken(token) }, select });
}
