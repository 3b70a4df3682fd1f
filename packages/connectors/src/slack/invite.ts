import { z } from "zod";
import { defineStep } from "../kit/index.ts";
import { asMember, channelId, channelInput } from "./channels.ts";
import { nullOn, type SlackClient } from "./client.ts";
import { userId, userInput } from "./users.ts";

export const invite = defineStep({
  name: "invite",
  title: "Invite to a channel",
  description: "Add a person who is already in the Slack workspace to a channel. Someone already in it stays.",
  summary: "Invite {user} to {channel}",
  effect: "idempotent",
  input: z.object({ channel: channelInput, user: userInput }),
  output: z.object({ channel: z.string().meta({ title: "Channel id" }), user: z.string().meta({ title: "User id" }) }),
  async run(slack: SlackClient, input, { signal }) {
    const channel = await channelId(slack, input.channel, signal);
    const user = await userId(slack, input.user, signal);
    await asMember(slack, channel, signal, () =>
      slack
        .call(signal, (api) => api.conversations.invite({ channel, users: user }))
        .catch(nullOn("already_in_channel")),
    );
    return { channel, user };
  },
});
