import { z } from "zod";
import { authFields, authorize, checkAuth, oauthSettings } from "../core/http/auth.ts";
import { exchange } from "../core/http/exchange.ts";
import { NOTHING_THERE, probe } from "../core/http/index.ts";
import { type ClientContext, decodeText, defineConnector, statusError, StepError, webAddress } from "../kit/index.ts";
import { buildRequest } from "./build-request.ts";
import type { OpenApiState } from "./route.ts";
import { withoutKeyInputs } from "./without-keys.ts";

const MAX_DOWNLOAD_BYTES = 20 * 1024 * 1024;

const config = z
  .object({
    documentUrl: webAddress()
      .meta({ title: "Document address", description: "Where the OpenAPI or Swagger document is, as JSON or YAML." })
      .optional(),
    document: z.string().meta({ title: "Or upload the document", "x-upload": true }).optional(),
    baseUrl: webAddress()
      .meta({
        title: "API address",
        description: "Only if it differs from the one in the document, or the document itself needs your credential.",
      })
      .optional(),
    ...authFields,
  })
  .refine(({ document, documentUrl }) => document || documentUrl, {
    path: ["documentUrl"],
    error: "Give the document's address, or upload it",
  })
  .superRefine(checkAuth);

type OpenApiClient = ClientContext<z.output<typeof config>>;

async function download(
  client: OpenApiClient,
  address: string,
  signal: AbortSignal,
  /** The API's address, if its credential may be offered when one is asked for. */
  api?: string,
): Promise<{ bytes: Buffer; type: string }> {
  const outbound = {
    url: new URL(address),
    method: "GET",
    headers: { "user-agent": "Heddle" },
    signal,
    maxBytes: MAX_DOWNLOAD_BYTES,
  };
  let reply = await client.request(outbound);
  if ([401, 403].includes(reply.status) && api && new URL(api).origin === outbound.url.origin) {
    reply.discard();
    await authorize(client, api, outbound);
    reply = await client.request(outbound);
  }
  if (reply.status === 200) return { bytes: await reply.bytes(), type: String(reply.headers["content-type"]) };
  reply.discard();
  const { outcome, message, unauthorized } = statusError(outbound.url.host, reply.status);
  throw new StepError(
    outcome === "refused" ? "refused" : "not-applied",
    `${outbound.url.pathname} could not be fetched: ${message}`,
    { unauthorized },
  );
}

/** The document's servers may be relative to where it was found. */
function serverAddress({ config: { baseUrl, documentUrl } }: OpenApiClient, server = "/"): string {
  // An API address with no path of its own says only where such a server is.
  if (baseUrl && new URL(baseUrl).pathname === "/" && /^\/(?!\/)[^{]*$/.test(server))
    return new URL(baseUrl).origin + server;
  const address = baseUrl ?? (server.includes("{") ? undefined : URL.parse(server, documentUrl)?.href);
  if (!address) throw new StepError("refused", "The document does not say where the API is. Give the API address.");
  return address;
}

export const openapi = defineConnector({
  name: "openapi",
  title: "OpenAPI",
  description: "Use the operations of any API that has an OpenAPI or Swagger document as steps.",
  connection: "source",
  config,
  oauth: oauthSettings,
  client: (context): OpenApiClient => context,
  steps: [],

  // Nobody chose this address for a test, and gateways answer 403 for a path that they do not have.
  test: (client, signal) =>
    probe(client, serverAddress(client, (client.discovered as OpenApiState | undefined)?.server), signal, [
      ...NOTHING_THERE,
      403,
    ]),

  async discover(client, signal) {
    const { document, documentUrl, baseUrl, auth } = client.config;
    const fetched = documentUrl ? await download(client, documentUrl, signal, baseUrl) : undefined;
    const { importOffThread } = await import("./import-off-thread.ts");
    const discovery = await importOffThread(fetched ? decodeText(fetched.bytes, fetched.type) : document!, signal);
    const { origin } = new URL(serverAddress(client, discovery.state.server));
    const before = client.discovered as OpenApiState | undefined;
    if (before && auth !== "none" && new URL(serverAddress(client, before.server)).origin !== origin) {
      throw new StepError(
        "refused",
        `The document now says that the API is at ${origin}. If that is right, set it as the API address.`,
      );
    }
    return withoutKeyInputs(discovery, client.config);
  },

  async runDiscovered(client, step, input, { signal }) {
    const { server, routes } = client.discovered as OpenApiState;
    const route = routes[step.name]!;
    const readFile = async (url: string): Promise<Uint8Array> =>
      (await client.host.files.read(url)) ?? (await download(client, url, signal)).bytes;
    const request = await buildRequest(serverAddress(client, route.server ?? server), route, input, readFile);
    if (client.config.auth !== "none") await authorize(client, serverAddress(client, server), request);
    return (await exchange(client, { ...request, signal })).body;
  },
});
