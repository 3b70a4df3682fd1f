import { z } from "zod";
import { defineConnector, webAddress } from "../../kit/index.ts";
import { authFields, authorize, checkAuth, oauthSettings } from "./auth.ts";
import { exchange } from "./exchange.ts";
import { type HttpClient, request } from "./request.ts";

/** Many APIs have nothing at their base address, which still shows that they are there and took the credential. */
export const NOTHING_THERE = [400, 404, 405];

export async function probe(
  client: Omit<HttpClient, "config"> & { config: Omit<HttpClient["config"], "baseUrl"> },
  baseUrl: string,
  signal: AbortSignal,
  inconclusive = NOTHING_THERE,
): Promise<string> {
  const outbound = { url: new URL(baseUrl), method: "GET", headers: { "user-agent": "Heddle" }, signal };
  await authorize(client, baseUrl, outbound);
  const { status } = await exchange(client, outbound, inconclusive);
  const doubt =
    inconclusive.includes(status) && client.config.auth !== "none" ? ", so the credential is not proven yet" : "";
  return `Reached ${outbound.url.host}, which answered ${status}${doubt}`;
}

export const http = defineConnector({
  name: "http",
  title: "HTTP",
  description: "Call any web API. A connection holds a credential, and sends it only to its own host.",
  connection: "optional",
  config: z
    .object({
      baseUrl: webAddress().meta({
        title: "Address",
        description: "The credential goes to this host and no other. The test calls this address.",
      }),
      ...authFields,
    })
    .superRefine(checkAuth),
  unconnected: { baseUrl: "", auth: "none" },
  oauth: oauthSettings,
  client: (context): HttpClient => context,
  test: (client, signal) => probe(client, client.config.baseUrl, signal),
  steps: [request],
});
