import { defineConnector } from "../kit/index.ts";
import { channelLookup } from "./channels.ts";
import { createSlackClient, slackConfig, type SlackClient } from "./client.ts";
import { createChannel } from "./create-channel.ts";
import { directMessage } from "./direct-message.ts";
import { findAccountChannel } from "./find-account-channel.ts";
import { findUser } from "./find-user.ts";
import { invite } from "./invite.ts";
import { postMessage } from "./post-message.ts";
import { receive } from "./receive.ts";
import { reply } from "./reply.ts";
import { mentioned, messagePosted } from "./triggers.ts";
import { userLookup } from "./users.ts";

export const slack = defineConnector({
  name: "slack",
  title: "Slack",
  description: "Post messages, manage channels and react to what people say in Slack.",
  connection: "required",
  config: slackConfig,
  client: ({ config, fetch }) => createSlackClient(config, fetch),
  async test(client: SlackClient, signal) {
    const { team, user } = await client.call(signal, (api) => api.auth.test());
    return `Signed in to ${team} as ${user}`;
  },
  steps: [postMessage, reply, directMessage, findUser, invite, createChannel, findAccountChannel],
  triggers: [messagePosted, mentioned],
  lookups: [channelLookup, userLookup],
  receive,
});
