import { hash } from "node:crypto";
import { plainText } from "@heddle/connectors/slack/receive";
import { z } from "zod";
import { requireScope } from "../../access/principal.ts";
import type { Platform } from "../../kernel/platform.ts";
import { loadModelSettings } from "../../models/settings.ts";
import { callOperation } from "../../operations/call.ts";
import { OperationError } from "../../operations/error.ts";
import { builder } from "../load-builder.ts";
import { insertConversation } from "../store.ts";
import { callSlack, linkedMember, type SlackConnection } from "./api.ts";

export const spokenEvent = z.object({
  authorizations: z.array(z.object({ user_id: z.string() })).default([]),
  event: z.object({
    type: z.enum(["message", "app_mention"]),
    subtype: z.enum(["file_share", "thread_broadcast"]).optional(),
    bot_id: z.null().optional(),
    channel_type: z.string().optional(),
    user: z.string(),
    channel: z.string(),
    text: z.string().default(""),
    ts: z.string(),
    thread_ts: z.string().optional(),
  }),
});

export type Spoken = z.output<typeof spokenEvent>;

export const NOT_LINKED =
  "I do not know you yet. Ask an admin to invite you to the Heddle workspace, with the email address on your Slack profile.";

/** The text as it was typed, without the mention of the app, and with channels by name. */
async function typedText(
  platform: Platform,
  connection: SlackConnection,
  { event, authorizations }: Spoken,
): Promise<string> {
  let text = authorizations.reduce((rest, { user_id: app }) => rest.replaceAll(`<@${app}>`, ""), event.text);
  for (const [link, channel = "", label] of text.matchAll(/<#(\w+)(?:\|([^>]*))?>/g)) {
    const info = label
      ? undefined
      : await callSlack(platform, connection, (api) => api.conversations.info({ channel })).catch(() => undefined);
    text = text.replace(link, `#${label || (info?.channel?.name ?? channel)}`);
  }
  for (const [link, user = ""] of text.matchAll(/<@(\w+)(?:\|[^>]*)?>/g)) {
    const profile = (await callSlack(platform, connection, (api) => api.users.info({ user })).catch(() => undefined))
      ?.user?.profile;
    text = text.replace(link, () => profile?.email ?? profile?.real_name ?? user);
  }
  return plainText(text).trim();
}

/** A mention or a direct message starts a conversation in its thread, and its member's replies there go on with it. */
export async function takeMessage(platform: Platform, connection: SlackConnection, spoken: Spoken): Promise<void> {
  const { tenantId, connectionId } = connection;
  const { type, channel_type: channelType, user, channel, ts, thread_ts: threadTs = ts } = spoken.event;
  const isAddressed = type === "app_mention" || channelType === "im";
  if (!isAddressed && threadTs === ts) return;
  // A thread has one conversation, however many of Slack's deliveries race to start it.
  const id = `conv_${hash("sha256", `${connectionId} ${channel} ${threadTs}`).slice(0, 28)}`;
  const thread = await platform.db.tenant(tenantId, (tx) =>
    tx.slackThread.findUnique({ where: { conversationId: id } }),
  );
  if (!isAddressed && thread?.slackUser !== user) return;
  if (thread && thread.slackUser !== user)
    throw new OperationError(
      "forbidden",
      "This thread is someone else's conversation. Mention me in a new message to start your own.",
    );

  const member = await linkedMember(platform, connection, user);
  if (!member) throw new OperationError("forbidden", NOT_LINKED);
  const { principal, timeZone } = member;
  requireScope(principal, "conversations:write");
  const text = await typedText(platform, connection, spoken);
  if (text === "") throw new OperationError("invalid_input", "Tell me what you would like to automate.");
  if (!thread) {
    const mode = (await loadModelSettings(platform, tenantId)).choice ? "model" : "guided";
    const state = (await builder()).newConversation({
      person: { name: principal.name, email: principal.email, timeZone },
      workflowId: null,
      runId: null,
      mode,
    });
    await platform.db.tenantSql(tenantId, async (client) => {
      await insertConversation(client, id, principal, state);
      await client.query("INSERT INTO slack_thread VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING", [
        tenantId,
        id,
        connectionId,
        channel,
        threadTs,
        user,
      ]);
    });
  }
  // A retry has the same ts, and so do the two events that one mention causes.
  await callOperation(platform, principal, "conversations.send", { id, text, key: ts });
}
