import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loginRoleName } from "@heddle/platform/database/roles";
import { newId } from "@heddle/platform/kernel/ids";
import pg from "pg";

export async function asOwner(url: string | undefined, ...statements: string[]) {
  if (!url) throw new Error("Run the tests with `npm test`, or set DATABASE_URL and TEMPORAL_ADDRESS.");
  const client = new pg.Client(url);
  await client.connect();
  try {
    let result;
    for (const statement of statements) result = await client.query(statement);
    return result?.rows ?? [];
  } finally {
    await client.end();
  }
}

/** An empty database and data folder, as the environment of a server. */
export async function freshEnvironment() {
  const name = newId("test");
  await asOwner(process.env.DATABASE_URL, `CREATE DATABASE ${name}`);
  const url = new URL(process.env.DATABASE_URL!);
  url.pathname = name;
  const dataDir = await mkdtemp(join(tmpdir(), "heddle-"));

  return {
    env: {
      DATABASE_URL: url.href,
      TEMPORAL_ADDRESS: process.env.TEMPORAL_ADDRESS,
      HEDDLE_DATA: dataDir,
      HEDDLE_PORT: "0",
      HEDDLE_LOG_LEVEL: process.env.HEDDLE_LOG_LEVEL ?? "error",
    } as Record<string, string | undefined>,
    async remove() {
      await asOwner(
        process.env.DATABASE_URL,
        `DROP DATABASE ${name} WITH (FORCE)`,
        `DROP ROLE IF EXISTS ${loginRoleName("app", name)}, ${loginRoleName("system", name)}`,
      );
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}
