import { isJsonObject, type Json, stringifyJson } from "@heddle/language/values/json";
import { StepError } from "./step-error.ts";

const MAX_DETAIL = 500;
const MESSAGE_FIELDS = ["error_description", "message", "errorSummary", "detail", "reason", "error", "errors", "title"];

/** Reads `Retry-After`, which is a number of seconds or a date. */
export function retryAfterMs(header: string | null | undefined, now = Date.now()): number | undefined {
  if (!header?.trim()) return undefined;
  const ms = Number.isNaN(Number(header)) ? Date.parse(header) - now : Number(header) * 1000;
  return Number.isFinite(ms) ? Math.max(0, Math.ceil(ms)) : undefined;
}

function findMessage(body: Json | undefined): string | undefined {
  if (typeof body === "string") return body.trim() || undefined;
  if (Array.isArray(body)) return findMessage(body[0]);
  if (!isJsonObject(body)) return undefined;
  return MESSAGE_FIELDS.map((field) => findMessage(body[field])).find(Boolean);
}

/** The service's own words for a failure, wherever services usually put them. */
export function errorDetail(body: Json | undefined): string {
  const detail = findMessage(body) ?? (body === null || body === undefined || body === "" ? "" : stringifyJson(body));
  return detail.length > MAX_DETAIL ? `${detail.slice(0, MAX_DETAIL)}…` : detail;
}

/** What an HTTP status outside 2xx says about the call. */
export function statusError(service: string, status: number, detail = "", retryAfter?: string | null): StepError {
  const message = `${service} answered ${status}${detail ? `: ${detail}` : "."}`;
  const wait = { retryAfterMs: retryAfterMs(retryAfter) };
  if (status === 401) return new StepError("refused", message, { unauthorized: true });
  if (status === 408 || status === 425 || status === 429) return new StepError("not-applied", message, wait);
  return status >= 500 ? new StepError("unknown", message, wait) : new StepError("refused", message);
}

/** SDKs wrap what `fetch` threw. This finds the guard's own verdict among the causes. */
export function findStepError(error: unknown): StepError | undefined {
  let current = error;
  for (let depth = 0; current instanceof Error && depth < 6; depth++) {
    if (current instanceof StepError) return current;
    current = current.cause ?? (current as { original?: unknown }).original;
  }
  return undefined;
}

/** Anything thrown during a call. Unless it is known to have been refused or never sent, it may have happened. */
export function toStepError(service: string, error: unknown): StepError {
  const known = findStepError(error);
  if (known) return known;
  const timedOut = error instanceof Error && /Timeout|Abort/.test(error.name);
  const reason = error instanceof Error ? error.message : String(error);
  const message = timedOut ? `${service} did not answer in time.` : `The call to ${service} failed: ${reason}`;
  return new StepError("unknown", message, { cause: error });
}
