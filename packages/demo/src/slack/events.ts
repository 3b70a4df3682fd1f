import { createHmac } from "node:crypto";
import type { Company } from "../store.ts";
import { credential, DemoError, randomId, type Delivery } from "../system.ts";
import { wireMessage } from "./message-methods.ts";
import { findChannel } from "./view.ts";
import { addMessage, APP_ID, BOT, directChannel, enrol, messages, TEAM_ID } from "./workspace.ts";

type Speaker = { name: string; email: string };

function signed(company: Company, contentType: string, body: string): Delivery {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const digest = createHmac("sha256", credential(company, "slack-signing"))
    .update(`v0:${timestamp}:${body}`)
    .digest("hex");
  const headers = {
    "content-type": contentType,
    "x-slack-request-timestamp": timestamp,
    "x-slack-signature": `v0=${digest}`,
  };
  return { app: "slack", headers, body };
}

/**
 * Posts as a person, and gives the events that Slack would send: a mention in a channel is both a `message` and an
 * `app_mention`. "@heddle" in the text mentions the app; as the channel, it is the person's direct messages with it.
 */
export async function sayInSlack(
  company: Company,
  speaker: Speaker,
  said: { channel: string; text: string; threadTs?: string },
): Promise<{ channel: string; ts: string; deliveries: Delivery[] }> {
  const user = await enrol(company, speaker);
  const channel =
    said.channel === "@heddle" ? await directChannel(company, user.id) : await findChannel(company, said.channel);
  const mention = `<@${BOT.userId}>`;
  const text = said.text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll(/(?<!\S)@heddle\b/gi, mention);
  const message = await addMessage(company, channel, { user: user.id, text, threadTs: said.threadTs });

  const event = { ...wireMessage(message), channel: channel.id, event_ts: message.id, team: TEAM_ID };
  const events: object[] = [{ ...event, channel_type: channel.user ? "im" : "channel" }];
  if (!channel.user && text.includes(mention)) events.push({ ...event, type: "app_mention" });
  const envelope = {
    type: "event_callback",
    team_id: TEAM_ID,
    api_app_id: APP_ID,
    event_time: Math.floor(Number(message.id)),
    authorizations: [{ team_id: TEAM_ID, user_id: BOT.userId, is_bot: true }],
  };
  const deliveries = events.map((one) =>
    signed(company, "application/json", JSON.stringify({ ...envelope, event_id: randomId("Ev", 10), event: one })),
  );
  return { channel: channel.id, ts: message.id, deliveries };
}

/** Gives the interactivity request that Slack would send when this person clicks a message's button. */
export async function pressButton(
  company: Company,
  speaker: Speaker,
  pressed: { channel: string; ts: string; actionId: string },
): Promise<Delivery> {
  const user = await enrol(company, speaker);
  const channel = await findChannel(company, pressed.channel);
  const message = await messages(company, channel.id).get(pressed.ts);
  const action = message?.blocks
    ?.flatMap(({ block_id = "actions", elements = [] }) => elements.map((element) => ({ ...element, block_id })))
    .find((element) => element.action_id === pressed.actionId);
  if (!message || !action) throw new DemoError("That message no longer has this button.");
  const payload = {
    type: "block_actions",
    api_app_id: APP_ID,
    trigger_id: randomId("", 12),
    team: { id: TEAM_ID },
    user: { id: user.id, name: user.name, team_id: TEAM_ID },
    channel: { id: channel.id, name: channel.name ?? "directmessage" },
    container: { type: "message", message_ts: message.id, channel_id: channel.id, thread_ts: message.threadTs },
    message: wireMessage(message),
    actions: [{ ...action, action_ts: (Date.now() / 1000).toFixed(6) }],
  };
  const body = new URLSearchParams({ payload: JSON.stringify(payload) }).toString();
  return signed(company, "application/x-www-form-urlencoded", body);
}
