import { z } from "zod";
import { defineConnector, expectReply, type JsonApi } from "../kit/index.ts";
import { createDiscordClient, discordConfig } from "./client.ts";
import { postMessage } from "./post-message.ts";

export const discord = defineConnector({
  name: "discord",
  title: "Discord",
  description: "Post to a Discord channel through its webhook.",
  connection: "required",
  config: discordConfig,
  rateLimit: { calls: 5, perMs: 2000 },
  client: createDiscordClient,
  test: async (client: JsonApi, signal) =>
    `Reached the webhook ${expectReply("Discord", z.object({ name: z.string() }), await client.get("", { signal })).name}`,
  steps: [postMessage],
});
