import { existsSync, readFileSync, rmSync } from "node:fs";
import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

/** Empty for a process that is gone or a zombie. */
function commandLineOf(pid: number): string {
  // Slim Linux images have no `ps`.
  if (process.platform !== "linux")
    return spawnSync("ps", ["-o", "command=", "-p", String(pid)], { encoding: "utf8" }).stdout;
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8");
  } catch {
    return "";
  }
}

/** Ids are reused, so a process counts only if its command line holds the expected text. */
export function isRunning(pid: number, mark: string): boolean {
  return pid !== process.pid && commandLineOf(pid).includes(mark);
}

export async function waitForExit(pid: number, mark: string, patienceMs: number): Promise<boolean> {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(20)) {
    if (!isRunning(pid, mark)) return true;
  }
  return false;
}

/** Ends a program that an earlier, killed server left behind. */
export async function endLeftover(pidFile: string, mark: string, signal: NodeJS.Signals): Promise<void> {
  if (!existsSync(pidFile)) return;
  const pid = Number.parseInt(readFileSync(pidFile, "utf8"));
  for (const next of [signal, "SIGKILL"] as const) {
    if (!isRunning(pid, mark)) break;
    spawnSync("sh", ["-c", 'kill -s "$0" "$1"', next.slice(3), String(pid)]);
    await waitForExit(pid, mark, 10_000);
  }
  rmSync(pidFile, { force: true });
}
