import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure, progress } from "../failure.ts";
import { endLeftover } from "./processes.ts";

export type Service = {
  title: string;
  command: string[];
  /** Its data path, which its command line holds. */
  mark: string;
  user?: { uid: number; gid: number };
  /** Files for its log and its process id start with this path. */
  filePrefix: string;
  stopSignal: NodeJS.Signals;
  beforeLaunch?(): void;
  isReady(): Promise<boolean>;
};

export type Running = { stop(): Promise<void> };

// A detached shell waits on a pipe from this process, and stops the program if this process is killed.
const WITH_WATCHDOG = '( (read -r _ <&3; kill -s "$0" $$ 2>/dev/null) & ); exec "$@" 3<&-';
const START_PATIENCE_MS = 120_000;
const STOP_PATIENCE_MS = 20_000;

const hasExited = (child: ChildProcess): boolean => child.exitCode !== null || child.signalCode !== null;

function launch(service: Service): ChildProcess {
  service.beforeLaunch?.();
  const log = openSync(`${service.filePrefix}.log`, "a", 0o600);
  // Its own process group keeps Ctrl-C from it, so that it outlives the server's orderly stop.
  const child = spawn("sh", ["-c", WITH_WATCHDOG, service.stopSignal.slice(3), ...service.command], {
    stdio: ["ignore", log, log, "pipe"],
    detached: true,
    cwd: "/",
    ...service.user,
  });
  closeSync(log);
  writeFileSync(`${service.filePrefix}.pid`, String(child.pid));
  child.once("exit", () => child.stdio[3]?.destroy());
  return child;
}

/** Starts a program, starts it again whenever it dies, and resolves once it first answers. */
export async function supervise(service: Service): Promise<Running> {
  await endLeftover(`${service.filePrefix}.pid`, service.mark, service.stopSignal);
  let child = launch(service);
  let stopping = false;

  async function stop(): Promise<void> {
    stopping = true;
    if (!hasExited(child)) {
      const force = setTimeout(() => child.kill("SIGKILL"), STOP_PATIENCE_MS);
      child.kill(service.stopSignal);
      await once(child, "exit");
      clearTimeout(force);
    }
    rmSync(`${service.filePrefix}.pid`, { force: true });
  }

  async function restartOnExit(): Promise<void> {
    await sleep(300);
    if (stopping) return;
    progress(`${service.title} stopped; starting it again.`);
    child = launch(service).once("exit", restartOnExit);
  }

  // After a crash the old program's helpers can hold its data for a moment, so a failed start is repeated.
  let triesLeft = 5;
  for (const deadline = Date.now() + START_PATIENCE_MS; !(await service.isReady()); await sleep(25)) {
    if (Date.now() > deadline || (hasExited(child) && triesLeft-- === 0)) {
      await stop();
      throw new Failure(`${service.title} did not start: see ${service.filePrefix}.log.`);
    }
    if (hasExited(child)) child = await sleep(300).then(() => launch(service));
  }
  child.once("exit", restartOnExit);
  return { stop };
}
