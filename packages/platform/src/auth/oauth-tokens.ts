import { type Principal, principalFor } from "../access/principal.ts";
import { hashToken } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import type { Settings } from "../settings/settings.ts";
import { isLoopbackName } from "./origins.ts";

export const ACCESS_TOKEN_PREFIX = "hdo_";

export function mcpUrl({ publicUrl }: Settings): string {
  return `${publicUrl}/mcp`;
}

/** OAuth 2.1 allows plain HTTP on loopback only. Elsewhere such a server takes API keys alone. */
export function offersOAuth({ publicUrl }: Settings): boolean {
  return publicUrl.startsWith("https:") || isLoopbackName(new URL(publicUrl).hostname);
}

/** Tokens are opaque and read afresh for each request, so revoking one holds at once. */
export async function principalForAccessToken(platform: Platform, token: string): Promise<Principal | null> {
  const row = await platform.db.systemClient.oauthAccessToken.findUnique({
    where: { token: hashToken(token.slice(ACCESS_TOKEN_PREFIX.length)) },
  });
  if (!row || row.revoked || row.expiresAt <= new Date()) return null;
  // A token bound to a client's key is not a bearer token.
  if (row.confirmation) return null;
  if (row.resources.length > 0 && !row.resources.includes(mcpUrl(platform.settings))) return null;

  const principal = await principalFor(platform, row.referenceId, row.userId, { via: "oauth", scopes: row.scopes });
  return principal && { ...principal, expiresAt: row.expiresAt };
}
