import { z } from "zod";
import { StepError, tryParseReply, type Inbound, type InboundRequest } from "../kit/index.ts";
import type { SlackClient } from "./client.ts";
import { isSignedBySlack } from "./signature.ts";
import type { MessageEvent } from "./triggers.ts";

const verification = z.object({ type: z.literal("url_verification"), challenge: z.string() });

/** Edits, joins and the like have other subtypes. Leaving out bots keeps a workflow from answering itself. */
const spokenMessage = z.object({
  event_id: z.string(),
  event: z.object({
    type: z.enum(["message", "app_mention"]),
    subtype: z.enum(["file_share", "me_message", "thread_broadcast"]).optional(),
    bot_id: z.null().optional(),
    user: z.string(),
    channel: z.string(),
    text: z.string().default(""),
    ts: z.string(),
    thread_ts: z.string().optional(),
  }),
});

/** The text as the person typed it. Mentions stay as `<@U123>`. */
export function plainText(mrkdwn: string): string {
  return mrkdwn
    .replaceAll(/<((?:https?|mailto):[^<>|]*)(?:\|([^<>]*))?>/g, (_, url: string, label?: string) =>
      label ? (url.endsWith(label) ? label : `${label} (${url})`) : url,
    )
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
}

export async function receive(slack: SlackClient, request: InboundRequest): Promise<Inbound> {
  if (!slack.signingSecret) throw new StepError("refused", "Add the app's signing secret to this Slack connection.");
  if (!isSignedBySlack(slack.signingSecret, request)) {
    throw new StepError("refused", "The request's signature is wrong or more than five minutes old.");
  }
  const payload = tryParseReply(new TextDecoder().decode(request.body));
  const challenge = verification.safeParse(payload).data?.challenge;
  if (challenge !== undefined) return { events: [], reply: { challenge } };

  const message = spokenMessage.safeParse(payload).data;
  if (!message) return { events: [] };
  const { type, user, channel, text, ts, thread_ts: thread = ts } = message.event;
  const data: MessageEvent = { text: plainText(text), user, channel, ts, thread, isReply: thread !== ts };
  return { events: [{ trigger: type === "message" ? "messagePosted" : "mentioned", key: message.event_id, data }] };
}
