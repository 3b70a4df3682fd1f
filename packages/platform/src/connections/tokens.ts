import { setTimeout as sleep } from "node:timers/promises";
import { type OAuthSettings, StepError } from "@heddle/connectors";
import type { Connection } from "../generated/client.ts";
import type { Platform } from "../kernel/platform.ts";
import { sealJson, unsealJson } from "../secrets/seal.ts";
import { GrantRevoked, requestClientTokens, requestTokens, TOKEN_TIMEOUT_MS, type Tokens } from "./token-request.ts";

const LEASE_MS = TOKEN_TIMEOUT_MS + 5000;
const POLL_MS = 50;

/** Gives a usable token that is not the rejected one. */
export type TokenSource = (rejected?: Tokens) => Promise<Tokens>;

type Owner = Pick<Connection, "id" | "tenantId" | "name" | "revision">;

function isUsable(tokens: Tokens | undefined, rejected: Tokens | undefined): tokens is Tokens {
  return (
    tokens !== undefined && tokens.accessToken !== rejected?.accessToken && Date.now() < (tokens.renewAt ?? Infinity)
  );
}

/** Callers in one process share one token, and one request for the next. */
export function sharedTokens(obtain: TokenSource): TokenSource {
  let held: Tokens | undefined;
  let obtaining: Promise<Tokens> | undefined;
  return async (rejected) => {
    if (isUsable(held, rejected)) return held;
    obtaining ??= obtain(rejected).finally(() => (obtaining = undefined));
    return (held = await obtaining);
  };
}

async function renew(platform: Platform, oauth: OAuthSettings, tokens: Tokens | undefined): Promise<Tokens> {
  if (oauth.grant === "client_credentials") return requestClientTokens(platform, oauth);
  if (!tokens?.refreshToken) throw new GrantRevoked("refused", "It has no valid sign-in.");
  return requestTokens(platform, oauth, { grant_type: "refresh_token", refresh_token: tokens.refreshToken }, tokens);
}

/**
 * A refresh token may work only once, so one process renews under a lease and the others wait for its result.
 * A lease, unlike a lock, holds no database connection while a slow service answers.
 */
export function storedTokens(
  platform: Platform,
  { id, tenantId, name, revision }: Owner,
  oauth: OAuthSettings,
): TokenSource {
  const update = async (where: object, data: object): Promise<boolean> =>
    (await platform.db.tenant(tenantId, (tx) => tx.connection.updateMany({ where: { id, ...where }, data }))).count > 0;

  async function renewAndSave(tokenRevision: number, tokens: Tokens | undefined): Promise<Tokens> {
    const save = (data: object): Promise<boolean> => update({ tokenRevision }, { ...data, renewingUntil: null });
    try {
      const renewed = await renew(platform, oauth, tokens);
      await save({ tokens: sealJson(platform, tenantId, renewed), tokenRevision: tokenRevision + 1 });
      return renewed;
    } catch (error) {
      const revoked = error instanceof GrantRevoked && oauth.grant === "authorization_code";
      const detail = `The connection "${name}" needs signing in again, in Settings. ${(error as Error).message}`;
      await save(revoked ? { status: "needs-sign-in", detail, tokens: null } : {});
      throw revoked ? new StepError("refused", detail) : error;
    }
  }

  return sharedTokens(async (rejected) => {
    for (const deadline = Date.now() + LEASE_MS * 2; Date.now() < deadline; await sleep(POLL_MS)) {
      const select = { tokens: true, tokenRevision: true };
      const row = await platform.db.tenant(tenantId, (tx) =>
        tx.connection.findFirst({ where: { id, revision }, select }),
      );
      if (!row) throw new StepError("not-applied", `The connection "${name}" has just been changed.`);
      const tokens = row.tokens ? unsealJson<Tokens>(platform, tenantId, row.tokens) : undefined;
      if (isUsable(tokens, rejected)) return tokens;
      const free = {
        tokenRevision: row.tokenRevision,
        OR: [{ renewingUntil: null }, { renewingUntil: { lt: new Date() } }],
      };
      if (await update(free, { renewingUntil: new Date(Date.now() + LEASE_MS) }))
        return renewAndSave(row.tokenRevision, tokens);
    }
    throw new StepError("not-applied", `The sign-in of "${name}" could not be renewed in time.`);
  });
}
