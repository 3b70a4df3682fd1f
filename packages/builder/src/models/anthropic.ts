import Anthropic from "@anthropic-ai/sdk";
import type { Json } from "@heddle/language";
import { cutOff, refused, streamDied } from "./failures.ts";
import {
  DEFAULT_MAX_TOKENS,
  type ModelConfig,
  ModelError,
  type ModelReply,
  type ModelRequest,
  type Turn,
} from "./model.ts";

function toMessage(turn: Turn): Anthropic.MessageParam {
  if (turn.role === "user") return { role: "user", content: turn.text };
  if (turn.role === "assistant")
    return { role: "assistant", content: turn.raw as unknown as Anthropic.ContentBlockParam[] };
  return {
    role: "user",
    content: turn.results.map(({ id, text, isError }) => ({
      type: "tool_result",
      tool_use_id: id,
      content: text,
      is_error: isError ?? false,
    })),
  };
}

/** Claude may end a turn with no content, yet such a turn is a 400 when it is sent back. */
function hasContent({ role, content }: Anthropic.MessageParam): boolean {
  return role !== "assistant" || content.length > 0;
}

function toReply(message: Anthropic.Message): ModelReply {
  const cachedTokens = message.usage.cache_read_input_tokens ?? 0;
  const usage = {
    inputTokens: message.usage.input_tokens + (message.usage.cache_creation_input_tokens ?? 0) + cachedTokens,
    outputTokens: message.usage.output_tokens,
    cachedTokens,
  };
  const text = message.content.map((block) => (block.type === "text" ? block.text : "")).join("");
  switch (message.stop_reason) {
    case null:
      throw streamDied();
    case "refusal":
      throw refused(text, usage);
    case "max_tokens":
    case "model_context_window_exceeded":
      throw cutOff(usage);
    case "pause_turn":
    case "schema_enforcement_failed":
      throw new ModelError("unavailable", "The model did not finish a usable reply.", { usage });
  }
  const calls = message.content.flatMap((block) =>
    block.type === "tool_use" ? [{ id: block.id, name: block.name, arguments: JSON.stringify(block.input) }] : [],
  );
  return { turn: { role: "assistant", text, calls, raw: JSON.parse(JSON.stringify(message.content)) as Json }, usage };
}

export async function complete(config: ModelConfig, request: ModelRequest): Promise<ModelReply> {
  const client = new Anthropic({
    apiKey: config.apiKey,
    authToken: null,
    baseURL: config.baseUrl ?? "https://api.anthropic.com",
    fetch: config.fetch,
    maxRetries: 0,
  });
  const stream = client.messages.stream(
    {
      model: config.model,
      max_tokens: request.maxTokens ?? DEFAULT_MAX_TOKENS,
      // Tools and instructions come first and never vary, so the cache ends here.
      system: [{ type: "text", text: request.instructions, cache_control: { type: "ephemeral" } }],
      messages: request.turns.map(toMessage).filter(hasContent),
      tools: request.tools?.map(({ parameters, ...tool }) => ({
        ...tool,
        input_schema: parameters as Anthropic.Tool.InputSchema,
      })),
    },
    { signal: request.signal },
  );
  let block: { tool: string | null; text: string } = { tool: null, text: "" };
  stream.on("streamEvent", (event) => {
    if (event.type === "content_block_start") {
      block = { tool: event.content_block.type === "tool_use" ? event.content_block.name : null, text: "" };
    } else if (event.type === "content_block_delta") {
      const { delta } = event;
      if (delta.type !== "text_delta" && delta.type !== "input_json_delta") return;
      block.text += delta.type === "text_delta" ? delta.text : delta.partial_json;
      request.onProgress?.({ ...block });
    }
  });
  return toReply(await stream.finalMessage());
}
