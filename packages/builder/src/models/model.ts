import type { Json, JsonSchema } from "@heddle/language";

/** `strict` needs a schema whose objects are closed and whose properties are all required. */
export type ToolSpec = { name: string; description: string; parameters: JsonSchema; strict?: boolean };

/** `arguments` is the JSON text as the model wrote it, so it must be parsed and validated. */
export type ToolCall = { id: string; name: string; arguments: string };

/** `raw` is the provider's own form of the turn, sent back untouched: it holds reasoning and signatures. */
export type AssistantTurn = { role: "assistant"; text: string; calls: ToolCall[]; raw: Json };

export type Turn =
  | { role: "user"; text: string }
  | AssistantTurn
  | { role: "tool"; results: { id: string; text: string; isError?: boolean }[] };

export type ModelRequest = {
  instructions: string;
  turns: Turn[];
  tools?: ToolSpec[];
  /** Includes the model's reasoning. */
  maxTokens?: number;
  /** Requests that share a prefix share a key. */
  cacheKey?: string;
  signal?: AbortSignal;
  /** Called as the reply streams in, with all of the text, or all of one call's arguments, so far. */
  onProgress?(progress: { tool: string | null; text: string }): void;
};

export type TokenUsage = { inputTokens: number; outputTokens: number; cachedTokens: number };

export type ModelReply = { turn: AssistantTurn; usage: TokenUsage };

export type Model = { complete(request: ModelRequest): Promise<ModelReply> };

export const PROVIDERS = ["openai", "anthropic", "compatible"] as const;

export type ModelConfig = {
  provider: (typeof PROVIDERS)[number];
  model: string;
  apiKey: string;
  baseUrl?: string;
  fetch: typeof fetch;
};

export const DEFAULT_MAX_TOKENS = 16_000;

/** `rejected` is a request that the provider would reject again: a bad key, an unknown model, no credit. */
export type ModelFailure = "refused" | "cut-off" | "rate-limited" | "unavailable" | "rejected" | "capped";

export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly kind: ModelFailure;
  readonly retryable: boolean;
  readonly retryAfterMs: number | undefined;
  /** What the failed call still cost. */
  readonly usage: TokenUsage | undefined;

  constructor(
    kind: ModelFailure,
    message: string,
    details: { retryAfterMs?: number; usage?: TokenUsage; cause?: unknown } = {},
  ) {
    super(message, { cause: details.cause });
    this.kind = kind;
    this.retryable = kind === "rate-limited" || kind === "unavailable";
    this.retryAfterMs = details.retryAfterMs;
    this.usage = details.usage;
  }
}
