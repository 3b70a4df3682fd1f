import { principalFor } from "../../access/principal.ts";
import type { Platform } from "../../kernel/platform.ts";
import { type ConversationRef, describeConversation, findConversation } from "../store.ts";
import { callSlack } from "./api.ts";
import { blocksFor, escape } from "./blocks.ts";

const MAX_NOTIFICATION_LENGTH = 2000;

/** Posts to the conversation's thread whatever Heddle has said since the last time. */
export async function deliverToSlack(platform: Platform, ref: ConversationRef, signal: AbortSignal): Promise<void> {
  const { tenantId, id } = ref;
  const where = { conversationId: id };
  const [thread, stored] = await Promise.all([
    platform.db.tenant(tenantId, (tx) => tx.slackThread.findUnique({ where })),
    findConversation(platform, ref),
  ]);
  if (!thread || !stored) return;
  const conversation = await describeConversation(id, stored);
  const member = await principalFor(platform, tenantId, stored.userId, { via: "slack" });
  const canvasUrl = `${platform.settings.publicUrl}/workflow?id=${conversation.workflowId}`;
  for (const [at, message] of conversation.messages.entries()) {
    if (at < thread.delivered || message.role === "user") continue;
    signal.throwIfAborted();
    await callSlack(platform, thread, (api) =>
      api.chat.postMessage({
        channel: thread.channel,
        thread_ts: thread.threadTs,
        text: escape(message.text.slice(0, MAX_NOTIFICATION_LENGTH)),
        blocks: blocksFor(message, conversation, canvasUrl, member?.scopes.includes("workflows:publish") ?? false),
        unfurl_links: false,
      }),
    );
    await platform.db.tenant(tenantId, (tx) => tx.slackThread.updateMany({ where, data: { delivered: at + 1 } }));
  }
}
