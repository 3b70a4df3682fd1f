import { z } from "zod";
import { defineStep } from "../kit/index.ts";
import { channelId, channelInput } from "./channels.ts";
import type { SlackClient } from "./client.ts";
import { findPost, post, postedOutput, textInput } from "./posting.ts";

export const reply = defineStep({
  name: "reply",
  title: "Reply in a thread",
  description: "Answer a Slack message in its thread.",
  summary: "Reply in the thread",
  effect: "write",
  input: z.object({
    channel: channelInput,
    thread: z.string().min(1).meta({
      title: "Thread",
      description: "The `thread` of a Slack trigger, or the `ts` of a posted message.",
    }),
    text: textInput,
  }),
  output: postedOutput,
  run: async (slack: SlackClient, { channel, thread, text }, context) =>
    post(slack, { channel: await channelId(slack, channel, context.signal), thread }, text, context),
  reconcile: async (slack, { channel, thread }, context) =>
    findPost(slack, { channel: await channelId(slack, channel, context.signal), thread }, context),
});
