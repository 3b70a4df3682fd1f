import { z } from "zod";
import { clearAlert } from "../../alerts/raise.ts";
import { defineOperation } from "../../operations/define.ts";
import { notFound } from "../../operations/error.ts";
import { id } from "../../operations/shapes.ts";
import { announce } from "../announce.ts";
import { forgivePace } from "../pace.ts";

export const releaseHeld = defineOperation({
  name: "runs.releaseHeld",
  description: "Takes the brake off a workflow. Its held events run as the workspace's limit allows, or are cancelled.",
  scope: "runs:write",
  method: "POST",
  path: "/runs/release-held",
  input: z.object({ workflowId: id, cancel: z.boolean().default(false).describe("Cancel the held runs instead.") }),
  output: z.object({ count: z.int() }),
  audit: ({ cancel }, { count }) => ({ cancel, count }),
  async handler({ platform, tenantId }, { workflowId, cancel }) {
    const count = await platform.db.tenant(tenantId, async (tx) => {
      if ((await tx.workflow.count({ where: { id: workflowId } })) === 0) throw notFound("workflow");
      await tx.runBrake.deleteMany({ where: { workflowId } });
      if (!cancel) return tx.run.count({ where: { workflowId, hold: "brake" } });
      return tx.$executeRaw`
        UPDATE run SET status = 'cancelled', hold = NULL, finished_at = now(), loose_ends = parent_id IS NOT NULL
        WHERE workflow_id = ${workflowId} AND hold = 'brake'`;
    });
    forgivePace(platform, tenantId, workflowId);
    await clearAlert(platform, tenantId, workflowId, "brake");
    announce(platform, tenantId, "runs");
    return { count };
  },
});
