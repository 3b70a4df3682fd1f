import { z } from "zod";
import { defineStep, StepError } from "../kit/index.ts";
import { channelOutput, findChannels, toChannelName } from "./channels.ts";
import { nullOn, type SlackClient } from "./client.ts";

export const createChannel = defineStep({
  name: "createChannel",
  title: "Create a channel",
  description: "Make a new Slack channel. If one already has the name and the same privacy, gives that one.",
  summary: "Create the channel {name}",
  effect: "idempotent",
  input: z.object({
    name: z.string().min(1).meta({ title: "Name", description: "It is put in lower case, with hyphens for spaces." }),
    private: z.boolean().default(false).meta({ title: "Private" }),
  }),
  output: channelOutput,
  async run(slack: SlackClient, input, { signal }) {
    const name = toChannelName(input.name);
    const created = await slack
      .call(signal, (api) => api.conversations.create({ name, is_private: input.private }))
      .catch(nullOn("name_taken"));
    if (created?.channel?.id) return { id: created.channel.id, name };

    const [existing] = await findChannels(slack, (channel) => channel.name === name, signal);
    const info = existing && (await slack.call(signal, (api) => api.conversations.info({ channel: existing.id })));
    // What was meant for a private channel must never go to a public one of the same name.
    if (existing && (info?.channel?.is_private ?? false) === input.private) return existing;
    throw new StepError(
      "refused",
      `#${name} is taken by a channel that is archived or ${input.private ? "public" : "private"}. Choose another name.`,
    );
  },
});
