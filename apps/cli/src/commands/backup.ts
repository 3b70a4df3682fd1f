import { existsSync } from "node:fs";
import { cp, mkdir, readdir, rename } from "node:fs/promises";
import path from "node:path";
import { createGroupRoles } from "@heddle/platform/database/roles";
import { asOwner, runPostgresTool } from "../backup/postgres-tools.ts";
import { Failure, usageFailure } from "../failure.ts";
import { type OutputOptions, printJson } from "../output.ts";
import { serverSettings } from "../stack/beside-server.ts";
import { claimDataFolder } from "../stack/data-folder.ts";
import { startPostgres } from "../stack/postgres.ts";

type Options = OutputOptions & { data: string };

const DUMP = "database.dump";
/** Paths in a data folder, and in a backup. Temporal's data is not among them: Postgres holds all that it knows. */
const KEPT = [
  { data: "files", backup: "files" },
  { data: "secret.key", backup: "keys/secret.key" },
  { data: "keys/auth-secret", backup: "keys/auth-secret" },
];

async function copyIfPresent(from: string, to: string): Promise<void> {
  if (!existsSync(from)) return;
  await mkdir(path.dirname(to), { recursive: true, mode: 0o700 });
  await cp(from, to, { recursive: true });
}

export async function backup(folder: string, options: Options): Promise<void> {
  const { databaseUrl, dataDir } = serverSettings(options.data);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if ((await readdir(folder)).length > 0)
    throw usageFailure(`${folder} is not empty. Name a new folder for the backup.`);
  // Files and keys are copied after the dump, so that none that it names is missing. It gets its name last.
  const draft = path.join(folder, `${DUMP}.partial`);
  await runPostgresTool("pg_dump", databaseUrl, ["--format=custom", "--file", draft]);
  for (const kept of KEPT) await copyIfPresent(path.join(dataDir, kept.data), path.join(folder, kept.backup));
  await rename(draft, path.join(folder, DUMP));

  if (options.json) return printJson({ folder: path.resolve(folder) });
  console.log(`Backed up to ${folder}. Its keys folder opens every secret in it, so store that apart from the rest.`);
}

async function restoreDatabase(databaseUrl: string, dump: string): Promise<void> {
  await asOwner(databaseUrl, async (owner) => {
    const { rowCount } = await owner.query("SELECT FROM pg_tables WHERE schemaname = 'public'");
    if (rowCount)
      throw new Failure(
        "That database is not empty, so nothing was restored. Restore into a new --data folder or database.",
      );
    await createGroupRoles(owner);
  });
  await runPostgresTool("pg_restore", databaseUrl, ["--no-owner", "--single-transaction", dump]);
}

export async function restore(folder: string, options: Options): Promise<void> {
  const dump = path.join(folder, DUMP);
  if (!existsSync(dump))
    throw usageFailure(`${folder} has no ${DUMP}. Name a folder that \`heddle admin backup\` finished.`);
  const data = await claimDataFolder(options.data);
  const own = process.env.DATABASE_URL ? undefined : await startPostgres(data.path);
  try {
    await restoreDatabase(own?.url ?? (process.env.DATABASE_URL as string), dump);
    for (const kept of KEPT) await copyIfPresent(path.join(folder, kept.backup), path.join(data.path, kept.data));
  } finally {
    await own?.stop();
    data.release();
  }

  const hasKey = existsSync(path.join(data.path, "secret.key"));
  if (options.json) return printJson({ data: data.path, hasKey });
  if (!hasKey)
    console.log(
      `The backup had no key. Put secret.key in ${data.path}, or set it as before, or connections will not open.`,
    );
  console.log(`Restored. Start it with: heddle start --data ${options.data}`);
}
