import type { Platform } from "../kernel/platform.ts";

/** Expired credentials already open nothing. This only keeps their tables from growing. */
export async function sweepCredentials({ db }: Platform): Promise<void> {
  await db.systemPool.query(`
    DELETE FROM login_session WHERE expires_at < now();
    DELETE FROM login_verification WHERE expires_at < now();
    DELETE FROM invitation WHERE expires_at < now();
    DELETE FROM oauth_access_token WHERE expires_at < now();
    DELETE FROM oauth_refresh_token WHERE expires_at < now();
    DELETE FROM oauth_client_assertion WHERE expires_at < now();
    DELETE FROM oauth_client WHERE created_at < now() - interval '90 days'
      AND NOT EXISTS (SELECT FROM oauth_consent WHERE client_id = oauth_client.client_id)`);
}
