import { z } from "zod";
import { defineOperation } from "../operations/define.ts";
import { OperationError } from "../operations/error.ts";
import { id } from "../operations/shapes.ts";
import { decideApproval } from "./decide.ts";
import { approvalView, viewApproval } from "./view.ts";

const list = defineOperation({
  name: "approvals.list",
  description: "Lists requests for approval, newest first.",
  scope: "runs:read",
  method: "GET",
  path: "/approvals",
  input: z.object({
    status: z.enum(["pending", "closed"]).optional(),
    mine: z.boolean().default(false).describe("Only those that you were asked to decide."),
    runId: id.optional(),
    cursor: id.optional(),
    limit: z.int().min(1).max(200).default(50),
  }),
  output: z.object({ approvals: z.array(approvalView), nextCursor: z.string().nullable() }),
  handler: ({ platform, tenantId, principal: { userId } }, { status, mine, runId, cursor, limit }) =>
    platform.db.tenant(tenantId, async (tx) => {
      const rows = await tx.approval.findMany({
        where: {
          runId,
          id: { lt: cursor },
          status: status === "closed" ? { not: "pending" } : status,
          recipients: mine ? { some: { userId } } : undefined,
        },
        include: { recipients: { where: { userId }, select: { userId: true } } },
        orderBy: { id: "desc" },
        take: limit + 1,
      });
      const where = { id: { in: rows.map(({ workflowId }) => workflowId) } };
      const workflows = await tx.workflow.findMany({ where, select: { id: true, name: true } });
      const names = new Map(workflows.map((workflow) => [workflow.id, workflow.name]));
      const approvals = rows
        .slice(0, limit)
        .map((row) => viewApproval(row, names.get(row.workflowId) ?? "", row.recipients.length > 0));
      return { approvals, nextCursor: rows.length > limit ? approvals.at(-1)!.id : null };
    }),
});

const decide = defineOperation({
  name: "approvals.decide",
  description: "Approves or rejects, as one of the named approvers. The first decision stands, and is what comes back.",
  scope: "approvals:decide",
  method: "POST",
  path: "/approvals/{id}/decide",
  input: z.object({ id, approved: z.boolean(), comment: z.string().max(4000).optional() }),
  output: approvalView.extend({ decidedNow: z.boolean().describe("False when an earlier decision stands.") }),
  audit: ({ approved }, { decidedNow }) => ({ approved, decidedNow }),
  async handler({ platform, tenantId, principal: { userId, via } }, { id: approvalId, ...decision }) {
    if (via === "builder" || via === "agent") throw new OperationError("forbidden", "Only a person can decide this.");
    const given = { ...decision, via: via === "session" ? "app" : via };
    const { approval, decidedNow } = await decideApproval(platform, tenantId, approvalId, { userId }, given);
    return { ...approval, decidedNow };
  },
});

export const approvalOperations = [list, decide];
