import { z } from "zod";
import type { Approval } from "../generated/client.ts";
import { isoTime } from "../operations/shapes.ts";

const approvalStatus = z.enum(["pending", "approved", "rejected", "timed_out", "withdrawn"]);

export const approvalView = z.object({
  id: z.string(),
  runId: z.string(),
  workflowId: z.string(),
  workflowName: z.string(),
  message: z.string(),
  approvers: z.array(z.string()),
  status: approvalStatus,
  createdAt: isoTime,
  expiresAt: isoTime.nullable(),
  decidedBy: z.string().nullable().describe("The email address of whoever decided."),
  decidedVia: z.string().nullable(),
  decidedAt: isoTime.nullable(),
  comment: z.string().nullable(),
  canDecide: z.boolean(),
});

export type ApprovalView = z.output<typeof approvalView>;

/** It has timed out as soon as its time has passed, whether or not its run has noticed. */
function statusOf({ status, expiresAt }: Approval): ApprovalView["status"] {
  return status === "pending" && expiresAt && expiresAt <= new Date()
    ? "timed_out"
    : (status as ApprovalView["status"]);
}

export function viewApproval(approval: Approval, workflowName: string, isApprover: boolean): ApprovalView {
  const { id, runId, workflowId, message, approvers, decidedBy, decidedVia, comment } = approval;
  const status = statusOf(approval);
  return {
    id,
    runId,
    workflowId,
    workflowName,
    message,
    approvers,
    status,
    createdAt: approval.createdAt.toISOString(),
    expiresAt: approval.expiresAt?.toISOString() ?? null,
    decidedBy,
    decidedVia,
    decidedAt: approval.decidedAt?.toISOString() ?? null,
    comment,
    canDecide: isApprover && status === "pending",
  };
}

export function describeDecision({ status, decidedBy }: { status: string; decidedBy: string | null }): string {
  if (status === "approved") return `Approved by ${decidedBy}.`;
  if (status === "rejected") return `Rejected by ${decidedBy}.`;
  if (status === "pending") return "Waiting for a decision.";
  return status === "timed_out" ? "Nobody decided in time." : "This request was withdrawn, since its run has stopped.";
}
