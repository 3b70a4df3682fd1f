import { z } from "zod";
import { jsonApi, StepError, webAddress, type ClientContext, type JsonApi, type JsonReply } from "../kit/index.ts";

export const discordConfig = z.object({
  webhookUrl: webAddress().meta({
    title: "Webhook URL",
    description: "From the channel's settings, under Integrations. Anyone who has it can post there.",
    "x-secret": true,
  }),
});

function classify({ status, body }: JsonReply): StepError | undefined {
  if (status === 404)
    return new StepError("refused", "This Discord webhook has been deleted. Put a new one in the connection.");
  const seconds = status === 429 ? z.object({ retry_after: z.number() }).safeParse(body).data?.retry_after : undefined;
  if (seconds === undefined) return undefined;
  return new StepError("not-applied", "Discord's rate limit was reached.", { retryAfterMs: Math.ceil(seconds * 1000) });
}

export function createDiscordClient({ config, fetch }: ClientContext<z.output<typeof discordConfig>>): JsonApi {
  return jsonApi({ service: "Discord", fetch, baseUrl: config.webhookUrl, classify });
}
