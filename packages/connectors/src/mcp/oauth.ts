import {
  checkResourceAllowed,
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
  registerClient,
} from "@modelcontextprotocol/client";
import { type OAuthContext, type OAuthSettings, StepError } from "../kit/index.ts";
import type { McpConfig } from "./config.ts";

const DISCOVERY_TIMEOUT_MS = 20_000;

/** Asks without a credential. A 401 names the authorization server; any other answer means that none is needed. */
export async function discoverOAuth(
  config: McpConfig,
  url: string,
  context: OAuthContext,
): Promise<OAuthSettings | undefined> {
  const signal = AbortSignal.timeout(DISCOVERY_TIMEOUT_MS);
  const fetchFn: typeof fetch = (input, init) => context.fetch(input, { ...init, signal });
  const response = await fetchFn(url, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "tools/list" }),
  });
  await response.body?.cancel();
  if (response.status !== 401) return undefined;

  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(response);
  const found = await discoverOAuthServerInfo(url, { resourceMetadataUrl, fetchFn });
  const { authorizationServerMetadata: metadata, resourceMetadata } = found;
  if (!metadata)
    throw new StepError(
      "refused",
      "This MCP server wants a credential, and offers no OAuth sign-in. Give its bearer token.",
    );
  const resource = resourceMetadata?.resource ?? url;
  if (!checkResourceAllowed({ requestedResource: url, configuredResource: resource })) {
    throw new StepError(
      "refused",
      `This MCP server asks for a token that is meant for ${resource}, which is not its own address.`,
    );
  }
  if (!config.clientId && !metadata.registration_endpoint) {
    throw new StepError(
      "refused",
      `Register Heddle with ${metadata.issuer}, redirecting to ${context.redirectUrl}, and give the client ID.`,
    );
  }

  const scopes = scope?.split(" ") ?? resourceMetadata?.scopes_supported ?? [];
  if (scopes.length && !scopes.includes("offline_access") && metadata.scopes_supported?.includes("offline_access"))
    scopes.push("offline_access");
  const methods = metadata.token_endpoint_auth_methods_supported ?? ["client_secret_basic"];
  const inForm = methods.includes("client_secret_post");
  const client = config.clientId
    ? { client_id: config.clientId, client_secret: config.clientSecret }
    : await registerClient(found.authorizationServerUrl, {
        metadata,
        scope: scopes.join(" ") || undefined,
        fetchFn,
        clientMetadata: {
          client_name: "Heddle",
          application_type: context.redirectUrl.startsWith("https:") ? "web" : "native",
          redirect_uris: [context.redirectUrl],
          grant_types: ["authorization_code", "refresh_token"],
          response_types: ["code"],
          token_endpoint_auth_method: methods.includes("none")
            ? "none"
            : inForm
              ? "client_secret_post"
              : "client_secret_basic",
        },
      });
  return {
    grant: "authorization_code",
    authorizeUrl: metadata.authorization_endpoint,
    tokenUrl: metadata.token_endpoint,
    issuer: metadata.issuer,
    clientId: client.client_id,
    clientSecret: client.client_secret,
    clientAuth: inForm ? "form" : "basic",
    scopes,
    resource,
  };
}
