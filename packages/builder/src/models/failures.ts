import { ModelError, type TokenUsage } from "./model.ts";

/** The fields that both SDKs put on their errors. */
type ProviderError = {
  status?: number;
  headers?: Headers;
  type?: string | null;
  code?: string | null;
  error?: unknown;
};

const OUT_OF_CREDIT = /insufficient_quota|enforced_spend_limit_reached/;

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const delay = Number(headers?.get("retry-after-ms")) || Number(headers?.get("retry-after")) * 1000;
  return delay > 0 ? delay : undefined;
}

/** The SDKs wrap what `fetch` threw. One that has an `outcome` came from the outbound guard, and explains itself. */
function rootCause(error: unknown): { message: string; outcome?: unknown } {
  if (!(error instanceof Error)) return { message: String(error) };
  return error.cause instanceof Error && !("outcome" in error) ? rootCause(error.cause) : error;
}

/** Says whether a provider's failure may pass, and what the person can do if it will not. */
export function toModelError(error: unknown, apiKey: string): ModelError {
  if (error instanceof ModelError) return error;
  const { status, headers, type, code, error: body } = error as ProviderError;
  const { message, outcome } = rootCause(error);
  // Some servers repeat the key that they refuse.
  const said = (apiKey.length >= 8 ? message.replaceAll(apiKey, "…") : message).slice(0, 300);
  if (outcome === "refused") return new ModelError("rejected", said);
  if (OUT_OF_CREDIT.test(`${type} ${code} ${JSON.stringify(body)}`)) {
    return new ModelError("rejected", "The model's account is out of credit. Raise its limit with the provider.");
  }
  if (status === 429) {
    return new ModelError("rate-limited", "The model's provider is limiting requests. Try again in a minute.", {
      retryAfterMs: retryAfterMs(headers),
    });
  }
  if (status === 401 || status === 403) {
    return new ModelError("rejected", "The model's provider refused the API key. Check it in Settings, under Models.");
  }
  if (status !== undefined && status < 500 && status !== 408 && status !== 409) {
    return new ModelError("rejected", `The model's provider refused the request (${said}). Check the model settings.`);
  }
  return new ModelError("unavailable", `The model could not be reached (${said}).`, {
    retryAfterMs: retryAfterMs(headers),
  });
}

export const streamDied = (): ModelError =>
  new ModelError("unavailable", "The model's reply stopped before it was complete.");

export const cutOff = (usage: TokenUsage): ModelError =>
  new ModelError("cut-off", "The model's reply was too long and was cut off. Ask for a smaller part first.", { usage });

export const refused = (reason: string, usage: TokenUsage): ModelError =>
  new ModelError("refused", `The model declined this request${reason ? `: ${reason}` : "."}`, { usage });
