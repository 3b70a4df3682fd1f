import { isJsonObject, type Json, stringifyJson } from "@heddle/language/values/json";
import { z } from "zod";
import { type ClientContext, defineStep, isJsonType, jsonObject, jsonValue, StepError } from "../../kit/index.ts";
import { tryParseReply } from "../../kit/reply-body.ts";
import { type AuthConfig, authorize, basicCredentials } from "./auth.ts";
import { appendQuery, encodePairs, formPairs } from "./encode.ts";
import { exchange } from "./exchange.ts";
import { pagingInput, readAllPages } from "./pages.ts";

/** `baseUrl` is empty when the step names no connection. */
export type HttpClient = ClientContext<AuthConfig & { baseUrl: string }>;

const EFFECTS = {
  GET: "read",
  HEAD: "read",
  OPTIONS: "read",
  PUT: "idempotent",
  DELETE: "idempotent",
  POST: "write",
  PATCH: "write",
} as const;

export function effectOfMethod(method: string): (typeof EFFECTS)[keyof typeof EFFECTS] {
  return EFFECTS[method as keyof typeof EFFECTS] ?? "write";
}

function encodeBody(body: Json | undefined, headers: Record<string, string>): string | undefined {
  if (body === undefined || body === null) return undefined;
  const type = (headers["content-type"] ??=
    typeof body === "string" ? "text/plain; charset=utf-8" : "application/json");
  if (typeof body === "string" && isJsonType(type) && body !== "" && tryParseReply(body) === undefined) {
    throw new StepError("refused", "The body is text that is not valid JSON. Give it as an object instead.");
  }
  if (typeof body === "string") return body;
  if (isJsonObject(body) && type.includes("x-www-form-urlencoded")) return encodePairs(formPairs(body));
  if (typeof body === "object" && !isJsonType(type) && !type.startsWith("text/plain")) {
    throw new StepError("refused", `A body of type ${type} must be given as text.`);
  }
  return stringifyJson(body);
}

export const request = defineStep({
  name: "request",
  title: "Send an HTTP request",
  description: "Calls any web address or REST API. A status outside 2xx fails the step, unless it is allowed.",
  summary: "Call {url}",
  effect: "write",
  effectBy: { input: "method", cases: EFFECTS },
  input: z.object({
    method: z
      .enum(["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"])
      .default("GET")
      .meta({ title: "Method" }),
    url: z.string().meta({ title: "Address", format: "uri", "x-sink": "url" }),
    headers: z
      .record(z.string(), z.string().meta({ "x-sink": "header" }))
      .meta({ title: "Headers" })
      .optional(),
    query: jsonObject().meta({ title: "Query parameters" }).optional(),
    body: jsonValue()
      .meta({
        title: "Body",
        description: "Text is sent as it is, and anything else as JSON or as the content-type header's form.",
        "x-typed-by": "headers",
      })
      .optional(),
    allowStatuses: z
      .array(z.int().min(300).max(599))
      .meta({
        title: "Allowed statuses",
        description: "Statuses that are answers, not failures, such as 404.",
        "x-advanced": true,
      })
      .optional(),
    paging: pagingInput.optional(),
  }),
  output: z.object({
    status: z.int(),
    headers: z.record(z.string(), z.string()).meta({ "x-lower-case": true }),
    body: jsonValue(),
  }),

  async run(client: HttpClient, { method, url: address, query, allowStatuses, paging, ...input }, { signal }) {
    const first = URL.parse(address);
    if (!first)
      throw new StepError("refused", `"${address}" is not a web address. It must start with https:// or http://.`);
    if (query) appendQuery(first, formPairs(query));
    const headers: Record<string, string> = { "user-agent": "Heddle", accept: "application/json, */*;q=0.8" };
    for (const name in input.headers) headers[name.toLowerCase()] = input.headers[name]!;
    if (first.username)
      headers.authorization ??= basicCredentials(
        decodeURIComponent(first.username),
        decodeURIComponent(first.password),
      );
    const body = encodeBody(input.body, headers);
    const manualRedirect = allowStatuses?.some((status) => status < 400 && status !== 304);
    let sent = 0;

    async function read(url: URL): ReturnType<typeof exchange> {
      const outbound = { url, method, headers, body, signal, manualRedirect };
      if (client.config.baseUrl) await authorize(client, client.config.baseUrl, outbound);
      if (sent++ === 0 || EFFECTS[method] !== "write") return exchange(client, outbound, allowStatuses);
      // Trying the step again would repeat the pages that were already sent.
      return exchange(client, outbound, allowStatuses).catch((error: Error) => {
        throw new StepError("unknown", error.message, { cause: error });
      });
    }

    if (paging) return readAllPages(first, paging, read);
    const reply = await read(first);
    return { status: reply.status, headers: reply.headers, body: reply.body };
  },
});
