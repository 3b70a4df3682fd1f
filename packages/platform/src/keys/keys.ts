import type { Principal } from "../access/principal.ts";
import { type Role, type Scope, scopesOf } from "../access/scopes.ts";
import { hashToken, newId, newToken } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";

const KEY_PREFIX = "hdl_";
const USE_RECORDED_EVERY_MS = 60_000;

type NewKey = { tenantId: string; userId: string; name: string; scopes: Scope[]; expiresAt: Date; parentId?: string };

/** Only the token's hash is kept, so this is the one time that it can be read. */
export async function createKey(platform: Platform, key: NewKey): Promise<{ id: string; token: string }> {
  const id = newId("key");
  const token = KEY_PREFIX + newToken();
  const data = { ...key, id, prefix: token.slice(0, KEY_PREFIX.length + 4), tokenHash: hashToken(token) };
  await platform.db.tenant(key.tenantId, (tx) => tx.apiKey.create({ data }));
  return { id, token };
}

type KeyRow = Omit<Principal, "via"> & { id: string; role: Role; lastUsedAt: Date | null };

/** Read afresh for each request, so that a revocation or a change of role holds at once. */
export async function principalForKey(platform: Platform, token: string): Promise<Principal | null> {
  const { systemPool } = platform.db;
  const { rows } = await systemPool.query<KeyRow>({
    name: "principal-for-key",
    text: `SELECT k.id, tenant_id AS "tenantId", user_id AS "userId", p.name, p.email, m.role, k.scopes,
                  k.expires_at AS "expiresAt", k.last_used_at AS "lastUsedAt"
           FROM api_key k JOIN member m USING (tenant_id, user_id) JOIN person p ON p.id = user_id
           WHERE k.token_hash = $1 AND k.expires_at > now()`,
    values: [hashToken(token)],
  });
  if (!rows[0]) return null;

  const { id, lastUsedAt, ...member } = rows[0];
  if (Date.now() - (lastUsedAt?.getTime() ?? 0) > USE_RECORDED_EVERY_MS) {
    await systemPool.query("UPDATE api_key SET last_used_at = now() WHERE id = $1", [id]);
  }
  return { ...member, scopes: scopesOf(member.role, member.scopes), via: "key", keyId: id };
}
