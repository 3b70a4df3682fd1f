import type { Json } from "@heddle/language";
import type { ChatCompletionChunk, ChatCompletionMessageParam } from "openai/resources/chat/completions";
import { cutOff, refused, streamDied } from "./failures.ts";
import { DEFAULT_MAX_TOKENS, type ModelConfig, type ModelReply, type ModelRequest, type Turn } from "./model.ts";
import { openAiClient } from "./openai-client.ts";

type JoinedCall = { id: string; type: "function"; function: { name: string; arguments: string } };

function toMessages(turn: Turn): ChatCompletionMessageParam[] {
  if (turn.role === "user") return [{ role: "user", content: turn.text }];
  if (turn.role === "assistant") return [turn.raw as unknown as ChatCompletionMessageParam];
  return turn.results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: text }));
}

/**
 * Gemini sends whole calls with no index, or with the same one, and wants its extra fields back. So a new id begins a
 * new call, and unknown fields are kept.
 */
function joinFragment(
  calls: JoinedCall[],
  latest: Map<number, JoinedCall>,
  fragment: ChatCompletionChunk.Choice.Delta.ToolCall,
): JoinedCall {
  const { index, id, function: part, type: _type, ...extra } = fragment;
  let call = latest.get(index);
  if (!call || (id && id !== call.id && part?.name)) {
    call = { id: id || `call_${calls.length}`, type: "function", function: { name: "", arguments: "" } };
    calls.push(call);
    if (typeof index === "number") latest.set(index, call);
  }
  Object.assign(call, extra, id ? { id } : {});
  call.function.name ||= part?.name ?? "";
  call.function.arguments += part?.arguments ?? "";
  return call;
}

export async function complete(config: ModelConfig, request: ModelRequest): Promise<ModelReply> {
  const stream = await openAiClient(config).chat.completions.create(
    {
      model: config.model,
      messages: [{ role: "system", content: request.instructions }, ...request.turns.flatMap(toMessages)],
      tools: request.tools?.length ? request.tools.map((tool) => ({ type: "function", function: tool })) : undefined,
      max_completion_tokens: request.maxTokens ?? DEFAULT_MAX_TOKENS,
      stream: true,
      stream_options: { include_usage: true },
    },
    { signal: request.signal },
  );
  const toolCalls: JoinedCall[] = [];
  const latest = new Map<number, JoinedCall>();
  const usage = { inputTokens: 0, outputTokens: 0, cachedTokens: 0 };
  let text = "";
  let refusal = "";
  let ending: string | undefined;
  for await (const chunk of stream) {
    if (chunk.usage) {
      usage.inputTokens = chunk.usage.prompt_tokens;
      usage.outputTokens = chunk.usage.completion_tokens;
      usage.cachedTokens = chunk.usage.prompt_tokens_details?.cached_tokens ?? 0;
    }
    const choice = chunk.choices?.[0];
    ending = choice?.finish_reason ?? ending;
    refusal += choice?.delta?.refusal ?? "";
    if (choice?.delta?.content) {
      text += choice.delta.content;
      request.onProgress?.({ tool: null, text });
    }
    for (const fragment of choice?.delta?.tool_calls ?? []) {
      const call = joinFragment(toolCalls, latest, fragment).function;
      request.onProgress?.({ tool: call.name, text: call.arguments });
    }
  }
  if (ending === undefined) throw streamDied();
  if (refusal || ending === "content_filter") throw refused(refusal, usage);
  if (ending === "length") throw cutOff(usage);
  const raw = {
    role: "assistant",
    content: text || (toolCalls.length > 0 ? null : ""),
    ...(toolCalls.length > 0 && { tool_calls: toolCalls }),
  };
  const calls = toolCalls.map((call) => ({ id: call.id, ...call.function }));
  return { turn: { role: "assistant", text, calls, raw: raw as Json }, usage };
}
