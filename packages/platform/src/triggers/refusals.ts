import { storableMessage } from "../alerts/raise.ts";
import { newId } from "../kernel/ids.ts";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { createRateLimiter } from "../kernel/rate-limit.ts";
import type { TriggerRef } from "./timer.ts";

export const REFUSALS_KEPT = 20;
const LONGEST_KEPT_BODY = 64 * 1024;

const limiter = perPlatform(() => createRateLimiter({ count: REFUSALS_KEPT, windowMs: 10_000, what: "refusals" }));

/** Keeps the latest refused deliveries for the app to show. A flood costs no more writes than a trickle. */
export async function recordRefusal(
  platform: Platform,
  ref: TriggerRef,
  message: string,
  bodyJson?: string,
): Promise<void> {
  const { tenantId, workflowId } = ref;
  try {
    limiter(platform).take(workflowId);
  } catch {
    return;
  }
  const body = bodyJson && bodyJson.length <= LONGEST_KEPT_BODY ? bodyJson : null;
  await platform.db.tenant(tenantId, async (tx) => {
    await tx.webhookRefusal.create({
      data: { id: newId("refusal"), tenantId, workflowId, message: storableMessage(message), body },
    });
    await tx.$executeRaw`
      DELETE FROM webhook_refusal WHERE id IN (
        SELECT id FROM webhook_refusal WHERE workflow_id = ${workflowId} ORDER BY created_at DESC OFFSET ${REFUSALS_KEPT})`;
  });
  platform.events.publish(tenantId, { topic: `workflow:${workflowId}`, type: "refused" });
}
