import { randomUUID } from "node:crypto";
import { type Json, jsonOrUndefined } from "@heddle/language/values/json";
import type {
  ChatCompletion,
  ChatCompletionChunk,
  ChatCompletionMessageParam,
} from "openai/resources/chat/completions";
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

type Chunk = Pick<ChatCompletionChunk, "choices" | "usage">;
type Fragment = ChatCompletionChunk.Choice.Delta.ToolCall;
type JoinedCall = { id: string; type: "function"; function: { name: string; arguments: string } };

function toMessages(turn: Turn): ChatCompletionMessageParam[] {
  if (turn.role === "user") return [{ role: "user", content: turn.text }];
  if (turn.role === "assistant") return [turn.raw as unknown as ChatCompletionMessageParam];
  return turn.results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: text }));
}

const isWhole = (call: JoinedCall): boolean => jsonOrUndefined(call.function.arguments) !== undefined;

/**
 * Servers differ: calls come whole or in pieces, with no index or the same one, with no id, or with an object for
 * arguments. So a name begins a new call if it has a new id or the last call is whole. Gemini wants its extra fields back.
 */
function joinFragment(calls: JoinedCall[], latest: Map<number, JoinedCall>, fragment: Fragment): JoinedCall {
  const { index, id, function: part, type: _type, ...extra } = fragment;
  const piece =
    typeof part?.arguments === "object" && part.arguments ? JSON.stringify(part.arguments) : part?.arguments;
  let call = latest.get(index);
  if (!call || (part?.name && (id ? id !== call.id : piece && isWhole(call)))) {
    call = { id: `call_${randomUUID().slice(0, 8)}`, type: "function", function: { name: "", arguments: "" } };
    calls.push(call);
    latest.set(index, call);
  }
  Object.assign(call, extra, id ? { id } : {});
  call.function.name ||= part?.name ?? "";
  call.function.arguments += piece ?? "";
  return call;
}

/** Servers read the arguments of earlier calls, and refuse a request in which they are not JSON. */
const sendable = (call: JoinedCall): JoinedCall =>
  isWhole(call) ? call : { ...call, function: { ...call.function, arguments: "{}" } };

/** Open reasoning models put their thoughts at the start of the text. */
const withoutThoughts = (text: string): string => text.replace(/^\s*<think>[^]*?(<\/think>\s*|$)/, "");

/** A server that does not stream sends the whole reply, which is read as one chunk. */
async function* chunksOf(stream: AsyncIterable<Chunk>, response: Response): AsyncIterable<Chunk> {
  const type = response.headers.get("content-type") ?? "";
  if (!/^(application\/json|text\/html)/.test(type)) return yield* stream;
  const whole = jsonOrUndefined(await response.text()) as Partial<ChatCompletion> | undefined;
  if (!Array.isArray(whole?.choices)) {
    const advice = "Check its address, which usually ends in /v1, in Settings, under Models.";
    throw new ModelError("rejected", `The model's server did not answer as an OpenAI-compatible API does. ${advice}`);
  }
  const choices = whole.choices.map(({ message, finish_reason: ending }) => ({
    delta: { ...message, tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })) },
    finish_reason: ending ?? "stop",
  }));
  yield { usage: whole.usage, choices } as Chunk;
}

export async function complete(config: ModelConfig, request: ModelRequest): Promise<ModelReply> {
  const { data: stream, response } = await openAiClient(config)
    .chat.completions.create(
      {
        model: config.model,
        messages: [{ role: "system", content: request.instructions }, ...request.turns.flatMap(toMessages)],
        tools: request.tools?.length ? request.tools.map((tool) => ({ type: "function", function: tool })) : undefined,
        max_completion_tokens: request.maxTokens ?? DEFAULT_MAX_TOKENS,
        stream: true,
        stream_options: { include_usage: true },
      },
      { signal: request.signal },
    )
    .withResponse();
  const toolCalls: JoinedCall[] = [];
  const latest = new Map<number, JoinedCall>();
  const usage = { inputTokens: 0, outputTokens: 0, cachedTokens: 0 };
  let written = "";
  let text = "";
  let refusal = "";
  let ending: string | undefined;
  for await (const chunk of chunksOf(stream, response)) {
    if (chunk.usage) {
      usage.inputTokens = chunk.usage.prompt_tokens ?? 0;
      usage.outputTokens = chunk.usage.completion_tokens ?? 0;
      usage.cachedTokens = chunk.usage.prompt_tokens_details?.cached_tokens ?? 0;
    }
    const choice = chunk.choices?.[0];
    ending = choice?.finish_reason ?? ending;
    refusal += choice?.delta?.refusal ?? "";
    if (choice?.delta?.content) {
      written += choice.delta.content;
      text = withoutThoughts(written);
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
    ...(toolCalls.length > 0 && { tool_calls: toolCalls.map(sendable) }),
  };
  const calls = toolCalls.map((call) => ({ id: call.id, ...call.function }));
  return { turn: { role: "assistant", text, calls, raw: raw as Json }, usage };
}
