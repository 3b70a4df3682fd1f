import { hash } from "node:crypto";
import { z } from "zod";
import { CLOCK_SKEW_MS, collectPages, StepError, type Reconciled, type StepContext } from "../kit/index.ts";
import { asMember } from "./channels.ts";
import { nullOn, type SlackClient } from "./client.ts";

/** Slack would cut a longer message short without saying so. */
export const textInput = z.string().min(1).max(40_000).meta({
  title: "Message",
  description: "What to say. Slack's formatting works: *bold*, _italic_, <https://example.com|a link>.",
  "x-sink": "mrkdwn",
  "x-multiline": true,
});

export const postedOutput = z.object({
  channel: z.string().meta({ title: "Channel id" }),
  ts: z.string().meta({ title: "Message id", description: "Give it to a reply as its thread." }),
});

type Posted = z.output<typeof postedOutput>;
type Place = { channel: string; thread?: string };
type Listed = { ts?: string; bot_id?: string; metadata?: { event_payload?: { key?: string } } };

const nullIfUnreadable = nullOn("missing_scope", "not_in_channel", "thread_not_found");

function stamp(context: StepContext): string {
  return hash("sha256", context.idempotencyKey).slice(0, 32);
}

/** The message carries an invisible stamp, by which `findPost` knows it. */
export async function post(slack: SlackClient, place: Place, text: string, context: StepContext): Promise<Posted> {
  const { signal } = context;
  const metadata = { event_type: "heddle_step", event_payload: { key: stamp(context) } };
  const { channel, ts } = await asMember(slack, place.channel, signal, () =>
    slack.call(signal, (api) =>
      api.chat.postMessage({ channel: place.channel, thread_ts: place.thread, text, metadata }),
    ),
  );
  if (!channel || !ts) throw new StepError("unknown", "Slack did not say which message it posted.");
  return { channel, ts };
}

/** A reply to a reply lands in the parent's thread, but Slack lists a thread only when given the parent. */
async function parentOf(slack: SlackClient, channel: string, ts: string, signal: AbortSignal): Promise<string> {
  const page = await slack.call(signal, (api) => api.conversations.replies({ channel, ts, limit: 1 }));
  return page.messages?.[0]?.thread_ts ?? ts;
}

export async function findPost(slack: SlackClient, place: Place, context: StepContext): Promise<Reconciled<Posted>> {
  const { channel } = place;
  const thread = place.thread && (await parentOf(slack, channel, place.thread, context.signal).catch(nullIfUnreadable));
  if (thread === null) return { state: "unknown" };
  const oldest = ((context.startedAt - CLOCK_SKEW_MS) / 1000).toFixed(6);
  const messages = await collectPages({ service: "Slack" }, async (cursor) => {
    const range = { channel, oldest, cursor, limit: 200, include_all_metadata: true };
    const page = await slack.call<{ messages?: object[]; response_metadata?: { next_cursor?: string } }>(
      context.signal,
      (api) => (thread ? api.conversations.replies({ ...range, ts: thread }) : api.conversations.history(range)),
    );
    return { items: (page.messages ?? []) as Listed[], next: page.response_metadata?.next_cursor };
  }).catch(nullIfUnreadable);
  if (!messages) return { state: "unknown" };

  const ts = messages.find((message) => message.metadata?.event_payload?.key === stamp(context))?.ts;
  if (ts) return { state: "done", output: { channel, ts } };
  // Slack drops metadata that it does not like, so a message of ours with no stamp could be the one.
  const { bot_id } = await slack.call(context.signal, (api) => api.auth.test());
  return { state: messages.some((message) => message.bot_id === bot_id && !message.metadata) ? "unknown" : "absent" };
}
