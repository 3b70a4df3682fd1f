import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Failure } from "../failure.ts";
import { isRunning, waitForExit } from "./processes.ts";

/** What a running server leaves in its data folder, for the operator's commands beside it. */
type Claim = { pid: number; env: Record<string, string> };

const MARK = "heddle";
const claimFile = (dataDir: string): string => path.join(dataDir, "server.json");

function readClaim(dataDir: string): Claim | undefined {
  // A crash can leave the file empty.
  const text = existsSync(claimFile(dataDir)) && readFileSync(claimFile(dataDir), "utf8");
  return text ? (JSON.parse(text) as Claim) : undefined;
}

export type DataFolder = { path: string; announce(env: Record<string, string>): void; release(): void };

/** Makes the folder. Unless it is `shared`, holding only keys and files, no other server may be using it. */
export async function claimDataFolder(folder: string, { shared = false } = {}): Promise<DataFolder> {
  try {
    const isNew = mkdirSync(folder, { recursive: true, mode: 0o711 }) !== undefined;
    // It will hold keys, and is often made inside a repository.
    if (isNew) writeFileSync(path.join(folder, ".gitignore"), "*\n");
    const dataDir = realpathSync(folder);
    if (shared) return { path: dataDir, announce() {}, release() {} };
    const file = claimFile(dataDir);
    const earlier = readClaim(dataDir);
    if (earlier && !(await waitForExit(earlier.pid, MARK, 1500))) {
      throw new Failure(
        `Heddle is already running on ${dataDir} (process ${earlier.pid}): stop it, or pass another --data.`,
      );
    }
    rmSync(file, { force: true });
    const write = (env: Claim["env"], flag: string): void =>
      writeFileSync(file, JSON.stringify({ pid: process.pid, env } satisfies Claim), { mode: 0o600, flag });
    write({}, "wx");
    return { path: dataDir, announce: (env) => write(env, "w"), release: () => rmSync(file, { force: true }) };
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(
      `Heddle cannot keep its data in ${folder} (${(error as NodeJS.ErrnoException).code}): pass another --data.`,
    );
  }
}

/** The settings of the server that is running on this folder, if one is. */
export function runningServerEnvironment(folder: string): Record<string, string> | undefined {
  const claim = readClaim(folder);
  return claim?.env.DATABASE_URL && isRunning(claim.pid, MARK) ? claim.env : undefined;
}
