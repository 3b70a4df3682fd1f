import type { Json } from "@heddle/language";
import { z } from "zod";
import {
  collectPages,
  expectReply,
  jsonApi,
  nextLink,
  secret,
  StepError,
  webAddress,
  type ClientContext,
  type JsonApi,
  type JsonCall,
  type JsonReply,
} from "../kit/index.ts";

export const oktaConfig = z.object({
  orgUrl: webAddress().meta({ title: "Okta address", description: "Such as https://acme.okta.com." }),
  apiToken: secret("API token", "From Security, API, Tokens in the Admin Console."),
});

const errorBody = z.object({
  errorSummary: z.string(),
  errorCauses: z.array(z.object({ errorSummary: z.string() })).default([]),
});

function detail(body: Json): string | undefined {
  const error = errorBody.safeParse(body).data;
  return error && (error.errorCauses.map((cause) => cause.errorSummary).join("; ") || error.errorSummary);
}

/** Okta says when the limit resets, by its own clock, instead of how long to wait. */
function classify({ status, headers }: JsonReply): StepError | undefined {
  const reset = Number(headers.get("x-rate-limit-reset"));
  if (status !== 429 || !reset) return undefined;
  const now = Date.parse(headers.get("date") ?? "") || Date.now();
  return new StepError("not-applied", "Okta's rate limit was reached.", {
    retryAfterMs: Math.max(1000, reset * 1000 - now),
  });
}

export function createOktaClient({ config, fetch }: ClientContext<z.output<typeof oktaConfig>>): JsonApi {
  // People copy the Admin Console's address, which has a host and a path of its own.
  const org = config.orgUrl.replace(/-admin(\.okta[\w-]*\.com).*/, "$1").replace(/\/+$/, "");
  const headers = { authorization: `SSWS ${config.apiToken}` };
  return jsonApi({ service: "Okta", fetch, baseUrl: `${org}/api/v1`, headers, classify, detail });
}

export function listAll<Item extends z.ZodType>(
  okta: JsonApi,
  path: string,
  item: Item,
  { signal, query, take }: JsonCall & { take?: number },
): Promise<z.output<Item>[]> {
  return collectPages({ service: "Okta", take }, async (next) => {
    const { body, headers } = await okta.request("GET", next ?? path, { signal, query: next ? {} : query });
    return { items: expectReply("Okta", z.array(item), body), next: nextLink(headers.get("link")) };
  });
}
