import { stringifyJson } from "@heddle/language/values/json";
import { newId, OperationError, type Platform } from "@heddle/platform";

export function jsonReply(value: unknown, status = 200, headers?: Record<string, string>): Response {
  return jsonTextReply(stringifyJson(value), status, headers);
}

export function jsonTextReply(json: string, status = 200, headers?: Record<string, string>): Response {
  return new Response(json, {
    status,
    headers: {
      "content-type": "application/json",
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
      ...headers,
    },
  });
}

/** A fault of ours is logged, and the caller learns only its reference. */
export function toRefusal(platform: Platform, error: unknown): OperationError {
  if (error instanceof OperationError) return error;
  const reference = newId("fault");
  platform.log.error({ err: error, reference }, "A request failed");
  return new OperationError(
    "internal",
    `Something went wrong on our side. Try again; if it repeats, give the operator this reference: ${reference}.`,
  );
}

export function errorReply(error: OperationError, headers?: Record<string, string>): Response {
  const retryAfter = error.details?.retryAfterSeconds;
  return jsonReply({ error: error.toJSON() }, error.status, {
    ...(retryAfter !== undefined && { "retry-after": String(retryAfter) }),
    ...(error.code === "unauthenticated" && { "www-authenticate": "Bearer" }),
    ...headers,
  });
}
