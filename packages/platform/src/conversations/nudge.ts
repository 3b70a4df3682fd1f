import type { Platform } from "../kernel/platform.ts";
import type { ConversationRef } from "./store.ts";

const SWEEP_BATCH = 200;

/** Wakes the conversation's Temporal workflow, starting it if need be. A lost nudge is repeated by the sweep. */
export async function nudge(platform: Platform, ref: ConversationRef): Promise<void> {
  try {
    await platform.temporal.workflow.signalWithStart("conversation", {
      workflowId: `conversation-${ref.id}`,
      taskQueue: platform.taskQueue,
      args: [{ tenantId: ref.tenantId, id: ref.id }],
      signal: "nudge",
      priority: { fairnessKey: ref.tenantId },
    });
  } catch (error) {
    platform.log.warn({ err: error, conversationId: ref.id }, "A conversation could not be woken");
  }
}

export async function sweepConversations(platform: Platform): Promise<void> {
  const { rows } = await platform.db.systemPool.query<ConversationRef>(
    `SELECT tenant_id AS "tenantId", id FROM conversation
     WHERE status = 'working' AND updated_at < now() - interval '10 seconds' ORDER BY random() LIMIT ${SWEEP_BATCH}`,
  );
  for (const ref of rows) await nudge(platform, ref);
}
