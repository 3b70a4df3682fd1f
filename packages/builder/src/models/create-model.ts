import { toModelError } from "./failures.ts";
import type { Model, ModelConfig, ModelReply, ModelRequest } from "./model.ts";

// The SDKs are slow to load, so each waits until it is used.
const providers = {
  openai: () => import("./openai-responses.ts"),
  compatible: () => import("./chat-completions.ts"),
  anthropic: () => import("./anthropic.ts"),
};

/** Some compatible servers report no usage, and a cap must still hold. */
async function countedIfUnreported(request: ModelRequest, reply: ModelReply): Promise<ModelReply> {
  if (reply.usage.inputTokens > 0) return reply;
  const { countTokens } = await import("./count-tokens.ts");
  const inputTokens = countTokens([request.instructions, request.tools, request.turns]);
  return { ...reply, usage: { inputTokens, outputTokens: countTokens(reply.turn.raw), cachedTokens: 0 } };
}

/** Every failure is a `ModelError`, unless the caller aborted. */
export function createModel(config: ModelConfig): Model {
  return {
    async complete(request) {
      const { complete } = await providers[config.provider]();
      try {
        return await countedIfUnreported(request, await complete(config, request));
      } catch (error) {
        request.signal?.throwIfAborted();
        throw toModelError(error, config.apiKey);
      }
    },
  };
}
