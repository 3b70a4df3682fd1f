import { z } from "zod";
import { defineStep, expectReply, type JsonApi } from "../kit/index.ts";

export const postMessage = defineStep({
  name: "postMessage",
  title: "Post a message",
  description: "Send a message to the connected Discord channel. A link to an image or a video shows as a preview.",
  summary: "Post to Discord",
  effect: "write",
  input: z.object({
    text: z.string().min(1).max(2000).meta({ title: "Message", "x-sink": "markdown", "x-multiline": true }),
    username: z.string().min(1).max(80).optional().meta({ title: "Post as", "x-advanced": true }),
  }),
  output: z.object({ id: z.string().meta({ title: "Message id" }) }),
  async run(discord: JsonApi, { text, username }, { signal }) {
    const body = { content: text, username, allowed_mentions: { parse: [] } };
    // Without `wait`, Discord answers 204 even for a message that it did not save.
    const reply = await discord.post("", { body, query: { wait: true }, signal });
    return expectReply("Discord", z.object({ id: z.string() }), reply);
  },
});
