import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import {
  chownSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { Failure, progress } from "../failure.ts";
import { findProgram } from "../programs/find.ts";
import { freePort } from "./ports.ts";
import { type Running, supervise } from "./supervise.ts";
import { isRoot, NOBODY, unprivileged } from "./unprivileged.ts";

const OWNER = "heddle";
const LOCALE = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";

/** Made beside its final place and then renamed, so that an interrupted first start leaves nothing half made. */
function createCluster(postgres: string, folder: string, passwordFile: string): void {
  progress("Creating the database…");
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { mode: 0o700 });
  writeFileSync(passwordFile, randomBytes(24).toString("hex"), { mode: 0o600 });
  if (isRoot) for (const file of [draft, passwordFile]) chownSync(file, NOBODY, NOBODY);
  const { user, prefix } = unprivileged([postgres, draft]);
  const options = [
    "-D",
    draft,
    "-U",
    OWNER,
    "--auth=scram-sha-256",
    `--pwfile=${passwordFile}`,
    "-E",
    "UTF8",
    `--locale=${LOCALE}`,
  ];
  const [command, ...args] = [...prefix, path.join(path.dirname(postgres), "initdb"), ...options];
  const result = spawnSync(command as string, args, { ...user, cwd: "/", encoding: "utf8" });
  if (result.status !== 0) {
    throw new Failure(`Postgres could not create ${folder}: ${result.error?.message ?? result.stderr.trim()}`);
  }
  renameSync(draft, folder);
}

export async function startPostgres(dataDir: string, tuning: string[] = []): Promise<Running & { url: string }> {
  const folder = path.join(dataDir, "postgres");
  const versionFile = path.join(folder, "PG_VERSION");
  const passwordFile = `${folder}.password`;
  const lockFile = path.join(folder, "postmaster.pid");
  const major = existsSync(versionFile) ? Number(readFileSync(versionFile, "utf8")) : undefined;
  const postgres = realpathSync(findProgram("postgres", major));
  if (!major) createCluster(postgres, folder, passwordFile);

  const port = await freePort();
  const settings = [
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=",
    "max_connections=200",
    "shared_buffers=256MB",
    // Compiling a plan costs more than any of Heddle's queries.
    "jit=off",
    ...tuning,
  ];
  const { user, prefix } = unprivileged([postgres, folder]);
  const running = await supervise({
    title: "Postgres",
    command: [...prefix, postgres, "-D", folder, "-p", String(port), ...settings.flatMap((setting) => ["-c", setting])],
    mark: folder,
    user,
    filePrefix: folder,
    stopSignal: "SIGINT",
    // The last postmaster is gone, but Postgres would take its zombie or a reused id for it. A lock in its parent's
    // name is one that it takes over, after it has checked that no old backend still holds the shared memory.
    beforeLaunch: () => {
      if (!existsSync(lockFile)) return;
      const lines = readFileSync(lockFile, "utf8").split("\n");
      writeFileSync(lockFile, lines.with(0, String(process.pid)).slice(0, 7).join("\n"));
    },
    isReady: async () => {
      const lines = (await readFile(lockFile, "utf8").catch(() => "")).split("\n");
      return lines[3] === String(port) && lines[7]?.trim() === "ready";
    },
  });
  return { ...running, url: `postgres://${OWNER}:${readFileSync(passwordFile, "utf8")}@127.0.0.1:${port}/postgres` };
}
