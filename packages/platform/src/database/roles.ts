import { createHash } from "node:crypto";
import type pg from "pg";

export type DatabaseLogins = { app: string; system: string };

/** Policies and grants name these two roles, so they must exist before a migration or a restore. */
export async function createGroupRoles(owner: pg.Client): Promise<void> {
  for (const role of ["heddle_app", "heddle_system"]) {
    // Roles belong to the whole cluster, so a lock in this database cannot prevent the race.
    await owner.query(`DO $$ BEGIN CREATE ROLE ${role} NOLOGIN;
      EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL; END $$`);
  }
}

export function loginRoleName(kind: keyof DatabaseLogins, database: string): string {
  return `heddle_${kind}_${createHash("sha256").update(database).digest("hex").slice(0, 12)}`;
}

/** Makes the two roles that Heddle connects as. Neither owns a table, so neither can bypass row-level security. */
export async function createLogins(owner: pg.Client, ownerUrl: string, password: string): Promise<DatabaseLogins> {
  const database = owner.database ?? "";
  const login = async (kind: keyof DatabaseLogins): Promise<string> => {
    const role = loginRoleName(kind, database);
    const { rowCount } = await owner.query("SELECT FROM pg_roles WHERE rolname = $1", [role]);
    if (!rowCount) await owner.query(`CREATE ROLE ${role} LOGIN IN ROLE heddle_${kind}`);
    await owner.query(`ALTER ROLE ${role} PASSWORD ${owner.escapeLiteral(password)}`);
    await owner.query(`GRANT CONNECT ON DATABASE ${owner.escapeIdentifier(database)} TO ${role}`);

    const url = new URL(ownerUrl);
    url.pathname = encodeURIComponent(database);
    url.searchParams.set("user", role);
    url.searchParams.set("password", password);
    return url.href;
  };
  return { app: await login("app"), system: await login("system") };
}

export async function grantSharedAccess(owner: pg.Client): Promise<void> {
  await owner.query(`
    GRANT USAGE ON SCHEMA public TO heddle_app, heddle_system;
    GRANT USAGE ON ALL SEQUENCES IN SCHEMA public TO heddle_app, heddle_system;
    GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO heddle_system;
    REVOKE ALL ON heddle_installation, heddle_migration FROM heddle_system`);
}
