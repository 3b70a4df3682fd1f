import { mcp } from "@better-auth/mcp";
import { ASSISTANT_SCOPES } from "../access/scopes.ts";
import { hashToken } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import { ACCESS_TOKEN_PREFIX, mcpUrl } from "./oauth-tokens.ts";
import { findSession } from "./sessions.ts";

const HOUR_SECONDS = 60 * 60;

/** The authorization server for `/mcp`. A grant is for the workspace that is open when the person consents. */
export function oauthServer(platform: Platform): ReturnType<typeof mcp> {
  const scopes = [...ASSISTANT_SCOPES, "offline_access"];
  const resource = mcpUrl(platform.settings);
  return mcp({
    resource,
    resources: [{ identifier: resource, name: "Heddle", allowedScopes: scopes }],
    resourceSeedMode: "overwrite",
    scopes,
    grantTypes: ["authorization_code", "refresh_token"],
    loginPage: "/sign-in",
    consentPage: "/consent",
    allowDynamicClientRegistration: true,
    allowUnauthenticatedClientRegistration: true,
    clientRegistrationDefaultApplicationType: "infer",
    advertisedMetadata: {
      token_endpoint_auth_methods_supported: ["none", "client_secret_basic", "client_secret_post"],
    },
    disableJwtPlugin: true,
    dpop: { signingAlgorithms: [] },
    prefix: { opaqueAccessToken: ACCESS_TOKEN_PREFIX, refreshToken: "hdr_" },
    storeTokens: { hash: hashToken },
    accessTokenExpiresIn: 8 * HOUR_SECONDS,
    refreshTokenExpiresIn: 30 * 24 * HOUR_SECONDS,
    postLogin: {
      page: "/consent",
      shouldRedirect: () => false,
      consentReferenceId: async ({ session }) => (await findSession(platform, session.token))?.workspace.id,
    },
  });
}
