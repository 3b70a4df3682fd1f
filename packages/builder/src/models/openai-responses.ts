import type { Json } from "@heddle/language";
import type { Response, ResponseInputItem } from "openai/resources/responses/responses";
import { cutOff, refused, streamDied } from "./failures.ts";
import {
  DEFAULT_MAX_TOKENS,
  type ModelConfig,
  ModelError,
  type ModelReply,
  type ModelRequest,
  type Turn,
} from "./model.ts";
import { openAiClient } from "./openai-client.ts";

function toItems(turn: Turn): ResponseInputItem[] {
  if (turn.role === "user") return [{ role: "user", content: turn.text }];
  if (turn.role === "assistant") return turn.raw as unknown as ResponseInputItem[];
  return turn.results.map(({ id, text }) => ({ type: "function_call_output", call_id: id, output: text }));
}

function toReply(response: Response): ModelReply {
  const usage = {
    inputTokens: response.usage?.input_tokens ?? 0,
    outputTokens: response.usage?.output_tokens ?? 0,
    cachedTokens: response.usage?.input_tokens_details?.cached_tokens ?? 0,
  };
  if (response.status === "failed") {
    const passing = /server_error|rate_limit|timeout/.test(response.error?.code ?? "server_error");
    const message = `The model failed (${response.error?.message ?? "no reason given"}).`;
    throw new ModelError(passing ? "unavailable" : "rejected", message, { usage });
  }
  if (response.status === "incomplete") {
    throw response.incomplete_details?.reason === "content_filter" ? refused("", usage) : cutOff(usage);
  }
  const parts = response.output.flatMap((item) => (item.type === "message" ? item.content : []));
  const refusal = parts.find((part) => part.type === "refusal");
  if (refusal) throw refused(refusal.refusal, usage);
  const text = parts.map((part) => (part.type === "output_text" ? part.text : "")).join("");
  const calls = response.output.flatMap((item) =>
    item.type === "function_call" ? [{ id: item.call_id, name: item.name, arguments: item.arguments }] : [],
  );
  return { turn: { role: "assistant", text, calls, raw: response.output as unknown as Json }, usage };
}

export async function complete(config: ModelConfig, request: ModelRequest): Promise<ModelReply> {
  const stream = await openAiClient(config).responses.create(
    {
      model: config.model,
      instructions: request.instructions,
      input: request.turns.flatMap(toItems),
      tools: request.tools?.map((tool) => ({ type: "function", ...tool, strict: tool.strict ?? false })),
      max_output_tokens: request.maxTokens ?? DEFAULT_MAX_TOKENS,
      prompt_cache_key: request.cacheKey,
      // The provider keeps nothing, so its reasoning travels with the turns.
      store: false,
      include: ["reasoning.encrypted_content"],
      stream: true,
    },
    { signal: request.signal },
  );
  const written = new Map<number, { tool: string | null; text: string }>();
  for await (const event of stream) {
    switch (event.type) {
      case "response.output_item.added":
        written.set(event.output_index, {
          tool: event.item.type === "function_call" ? event.item.name : null,
          text: "",
        });
        break;
      case "response.output_text.delta":
      case "response.function_call_arguments.delta": {
        const item = written.get(event.output_index);
        if (!item) break;
        item.text += event.delta;
        request.onProgress?.({ ...item });
        break;
      }
      case "response.completed":
      case "response.incomplete":
      case "response.failed":
        return toReply(event.response);
      case "error":
        throw new ModelError("unavailable", `The model failed (${event.message}).`);
    }
  }
  throw streamDied();
}
