import { isJsonObject, type Json, parseJson, stringifyJson } from "@heddle/language/values/json";

export class ApiError extends Error {
  /** The server's code, such as `not_found` or `conflict`; `offline` when it could not be reached. */
  readonly code: string;
  readonly status: number;
  readonly details: unknown;

  constructor(status: number, code: string, message: string, details?: unknown) {
    super(message);
    this.status = status;
    this.code = code;
    this.details = details;
  }
}

/** Operations nest the fault under `error`; the sign-in routes do not. */
function toError(status: number, reply: Json): ApiError {
  const outer = isJsonObject(reply) ? reply : {};
  const { code, message, error_description, details } = isJsonObject(outer.error) ? outer.error : outer;
  const fallback = `The server could not do that (status ${status}). Try again in a moment.`;
  return new ApiError(status, String(code ?? "unknown"), String(message ?? error_description ?? fallback), details);
}

/** The workspace that this tab shows. It goes with every call, so that a switch in another tab changes nothing here. */
export const tab: { workspaceId?: string } = {};

type Options = { signal?: AbortSignal; headers?: Record<string, string> };

/** A POST when there is a body, else a GET. Big integers keep their digits both ways. */
export async function request<Reply>(path: string, body?: unknown, { signal, headers }: Options = {}): Promise<Reply> {
  const response = await fetch(path, {
    signal,
    headers: {
      "content-type": "application/json",
      ...(tab.workspaceId && { "heddle-workspace": tab.workspaceId }),
      ...headers,
    },
    ...(body !== undefined && { method: "POST", body: stringifyJson(body) }),
  }).catch((error: unknown) => {
    if (signal?.aborted) throw error;
    throw new ApiError(0, "offline", "Heddle cannot be reached. Check your connection, then try again.");
  });
  const reply = response.headers.get("content-type")?.includes("json") ? parseJson(await response.text()) : null;
  if (!response.ok) throw toError(response.status, reply);
  return reply as Reply;
}
