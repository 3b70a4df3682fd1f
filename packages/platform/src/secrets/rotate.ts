import type { Platform } from "../kernel/platform.ts";
import { addKey, keysOf } from "./keyring.ts";
import { seal, unseal } from "./seal.ts";

/** Every column that holds the result of `seal`, by table. */
export const SEALED_COLUMNS: Record<string, string[]> = {
  journal_secret: ["data"],
  demo_company: ["sealed_secret"],
  connection: ["config", "secrets", "oauth", "tokens", "sign_in", "inbound_token"],
  webhook: ["sealed_secret"],
  model_setting: ["api_key"],
};

async function resealColumn(platform: Platform, table: string, column: string): Promise<number> {
  const { systemPool } = platform.db;
  let count = 0;
  for (;;) {
    const { rows } = await systemPool.query<{ tenant_id: string; sealed: string }>(
      `SELECT tenant_id, ${column} AS sealed FROM ${table} WHERE NOT starts_with(${column}, $1) LIMIT 50`,
      [`${keysOf(platform)[0].id}.`],
    );
    if (rows.length === 0) return count;
    for (const { tenant_id: tenantId, sealed } of rows) {
      // Matching the old value leaves alone one that a running server has replaced meanwhile.
      await systemPool.query(`UPDATE ${table} SET ${column} = $1 WHERE tenant_id = $2 AND ${column} = $3`, [
        seal(platform, tenantId, unseal(platform, tenantId, sealed)),
        tenantId,
        sealed,
      ]);
    }
    count += rows.length;
  }
}

/**
 * Makes a new key and encrypts every secret with it, beside running servers. Earlier keys stay in the file, since
 * backups need them. When the keys come from a setting, the operator puts the new one first there, and this does the rest.
 */
export async function rotateKey(platform: Platform): Promise<{ keyId: string; secrets: number }> {
  if (platform.settings.secretKeys.length === 0) addKey(platform.settings);
  let secrets = 0;
  for (const [table, columns] of Object.entries(SEALED_COLUMNS)) {
    for (const column of columns) secrets += await resealColumn(platform, table, column);
  }
  return { keyId: keysOf(platform)[0].id, secrets };
}
