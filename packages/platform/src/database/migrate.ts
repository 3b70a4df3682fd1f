import { readdir, readFile } from "node:fs/promises";
import pg from "pg";
import { newId, newToken } from "../kernel/ids.ts";
import { createGroupRoles, createLogins, type DatabaseLogins, grantSharedAccess } from "./roles.ts";

const MIGRATIONS = new URL("../../../../prisma/migrations/", import.meta.url);

export type Installation = { id: string; logins: DatabaseLogins };

/** Brings the database up to date. Any number of processes may call it at once. */
export async function migrate(ownerUrl: string): Promise<Installation> {
  const owner = new pg.Client(ownerUrl);
  await owner.connect();
  try {
    await owner.query("SELECT pg_advisory_lock(hashtext('heddle.migrate'))");
    await createGroupRoles(owner);
    await owner.query(`
      CREATE TABLE IF NOT EXISTS heddle_migration (name text PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now());
      CREATE TABLE IF NOT EXISTS heddle_installation (id text PRIMARY KEY, role_password text NOT NULL)`);
    await applyMigrations(owner);
    const { id, password } = await loadInstallation(owner);
    return { id, logins: await createLogins(owner, ownerUrl, password) };
  } finally {
    await owner.end();
  }
}

async function applyMigrations(owner: pg.Client): Promise<void> {
  const known = (await readdir(MIGRATIONS, { recursive: true }))
    .filter((path) => path.endsWith("migration.sql"))
    .map((path) => path.slice(0, -"/migration.sql".length))
    .sort();
  const { rows } = await owner.query<{ name: string }>("SELECT name FROM heddle_migration");
  const applied = rows.map((row) => row.name);

  const newer = applied.find((name) => !known.includes(name));
  if (newer) throw new Error(`This database was upgraded by a newer Heddle (migration ${newer}). Run that release.`);

  for (const name of known.filter((candidate) => !applied.includes(candidate))) {
    try {
      await owner.query("BEGIN");
      await owner.query(await readFile(new URL(`${name}/migration.sql`, MIGRATIONS), "utf8"));
      await grantSharedAccess(owner);
      await owner.query("INSERT INTO heddle_migration (name) VALUES ($1)", [name]);
      await owner.query("COMMIT");
    } catch (cause) {
      throw new Error(`Migration ${name} failed and was undone: ${(cause as Error).message}`, { cause });
    }
  }
}

async function loadInstallation(owner: pg.Client): Promise<{ id: string; password: string }> {
  await owner.query(
    "INSERT INTO heddle_installation SELECT $1, $2 WHERE NOT EXISTS (SELECT FROM heddle_installation)",
    [newId("heddle"), newToken()],
  );
  const { rows } = await owner.query("SELECT id, role_password AS password FROM heddle_installation");
  return rows[0];
}
