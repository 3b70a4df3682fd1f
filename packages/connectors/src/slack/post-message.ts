import { z } from "zod";
import { defineStep } from "../kit/index.ts";
import { channelId, channelInput } from "./channels.ts";
import type { SlackClient } from "./client.ts";
import { findPost, post, postedOutput, textInput } from "./posting.ts";

export const postMessage = defineStep({
  name: "postMessage",
  title: "Post a message",
  description: "Send a message to a Slack channel, to tell, notify or alert a team, or announce something.",
  summary: "Post to {channel}",
  effect: "write",
  input: z.object({ channel: channelInput, text: textInput }),
  output: postedOutput,
  run: async (slack: SlackClient, { channel, text }, context) =>
    post(slack, { channel: await channelId(slack, channel, context.signal) }, text, context),
  reconcile: async (slack, { channel }, context) =>
    findPost(slack, { channel: await channelId(slack, channel, context.signal) }, context),
});
