import OpenAI from "openai";
import type { ModelConfig } from "./model.ts";

/** Takes no address or account from the environment, since the key may be a workspace's own. Temporal retries. */
export function openAiClient(config: ModelConfig): OpenAI {
  return new OpenAI({
    apiKey: config.apiKey || "none",
    baseURL: config.baseUrl ?? "https://api.openai.com/v1",
    adminAPIKey: null,
    organization: null,
    project: null,
    fetch: config.fetch,
    maxRetries: 0,
  });
}
