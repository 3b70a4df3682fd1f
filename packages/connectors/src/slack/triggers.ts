import { z } from "zod";
import { defineTrigger } from "../kit/index.ts";
import { channelInput } from "./channels.ts";

const messageEvent = z.object({
  text: z.string().meta({ title: "Text" }),
  user: z.string().meta({ title: "Sender's user id" }),
  channel: z.string().meta({ title: "Channel id" }),
  ts: z.string().meta({ title: "Message id" }),
  thread: z.string().meta({ title: "Thread", description: "Where a reply belongs." }),
  isReply: z.boolean().meta({ title: "Is a reply" }),
});

export type MessageEvent = z.output<typeof messageEvent>;

/** Events name a channel only by its id, so a plain name would never match. */
const watchedChannel = channelInput
  .regex(/^[CGD][A-Z\d]+$/, 'Pick the channel from the list, or write named("#channel")')
  .meta({ ...channelInput.meta(), "x-role": "place" });

export const messagePosted = defineTrigger({
  name: "messagePosted",
  title: "Message posted",
  description: "When a person posts a new message in a Slack channel that the app is in. Bots' messages do not count.",
  summary: "A message is posted in {channel}",
  delivery: "push",
  input: z.object({
    channel: watchedChannel,
    includeReplies: z.boolean().default(false).meta({ title: "Also replies in threads" }),
  }),
  output: messageEvent,
  matches: (input, event) => event.channel === input.channel && (input.includeReplies || !event.isReply),
});

export const mentioned = defineTrigger({
  name: "mentioned",
  title: "App mentioned",
  description: "When a person mentions (@) the app or bot in Slack, in one channel or in any.",
  summary: "The app is mentioned in Slack",
  delivery: "push",
  input: z.object({ channel: watchedChannel.optional() }),
  output: messageEvent,
  matches: (input, event) => input.channel === undefined || event.channel === input.channel,
});
