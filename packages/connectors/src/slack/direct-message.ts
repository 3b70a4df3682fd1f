import { z } from "zod";
import { defineStep, StepError } from "../kit/index.ts";
import type { SlackClient } from "./client.ts";
import { findPost, post, postedOutput, textInput } from "./posting.ts";
import { userId, userInput } from "./users.ts";

/** The channel of the app's direct messages with a person, given by id or email address. */
export async function openDirect(slack: SlackClient, user: string, signal: AbortSignal): Promise<string> {
  const users = await userId(slack, user, signal);
  const { channel } = await slack.call(signal, (api) => api.conversations.open({ users }));
  if (!channel?.id) throw new StepError("not-applied", "Slack did not open the conversation.");
  return channel.id;
}

export const directMessage = defineStep({
  name: "directMessage",
  title: "Send a direct message",
  description: "Send a private Slack message (DM) to one person, to tell, ping or remind them.",
  summary: "Message {user} directly",
  effect: "write",
  input: z.object({ user: userInput, text: textInput }),
  output: postedOutput,
  run: async (slack: SlackClient, { user, text }, context) =>
    post(slack, { channel: await openDirect(slack, user, context.signal) }, text, context),
  reconcile: async (slack, { user }, context) =>
    findPost(slack, { channel: await openDirect(slack, user, context.signal) }, context),
});
