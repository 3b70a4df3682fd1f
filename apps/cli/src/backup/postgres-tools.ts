import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { Failure } from "../failure.ts";
import { findProgram } from "../programs/find.ts";

export async function asOwner<Result>(
  databaseUrl: string,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  return work(client).finally(() => client.end());
}

/** Runs the copy of `pg_dump` or `pg_restore` that matches the server's version. */
export async function runPostgresTool(
  tool: "pg_dump" | "pg_restore",
  databaseUrl: string,
  args: string[],
): Promise<void> {
  const { rows } = await asOwner(databaseUrl, (client) =>
    client.query<{ server_version: string }>("SHOW server_version"),
  );
  const major = Number.parseInt(rows[0]?.server_version ?? "");
  const program = path.join(path.dirname(realpathSync(findProgram("postgres", major))), tool);
  if (!existsSync(program))
    throw new Failure(`${tool} is not beside ${path.dirname(program)}/postgres: install Postgres ${major}.`);

  // Anyone on the machine can read a command line, so the password goes in the environment.
  const url = new URL(databaseUrl);
  const env = { ...process.env, ...(url.password && { PGPASSWORD: decodeURIComponent(url.password) }) };
  url.password = "";
  await promisify(execFile)(program, [...args, "--dbname", url.href], { env }).catch((error: { stderr: string }) => {
    throw new Failure(`${tool} failed: ${error.stderr.trim()}`);
  });
}
