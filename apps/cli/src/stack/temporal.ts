import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { findProgram } from "../programs/find.ts";
import { freePort } from "./ports.ts";
import { type Running, supervise } from "./supervise.ts";

// The development server's defaults cost 50 ms for every hop of a task, and ignore fairness keys.
const DYNAMIC_CONFIG = [
  "history.transferProcessorMaxPollRPS=10000",
  "history.timerProcessorMaxPollRPS=10000",
  "system.enableActivityEagerExecution=true",
  "matching.enableFairness=true",
  "matching.numTaskqueueReadPartitions=1",
  "matching.numTaskqueueWritePartitions=1",
];
const ARGUMENTS = ["server", "start-dev", "--headless", "--ip=127.0.0.1", "--log-level=error"];
const PRAGMAS = ["journal_mode=WAL", "synchronous=NORMAL"];

export type RunningTemporal = Running & { address: string };

async function serve(folder: string, filePrefix: string): Promise<RunningTemporal> {
  const [port, httpPort] = await Promise.all([freePort(), freePort()]);
  const running = await supervise({
    title: "Temporal",
    command: [
      findProgram("temporal"),
      ...ARGUMENTS,
      `--port=${port}`,
      `--http-port=${httpPort}`,
      `--db-filename=${path.join(folder, "temporal.db")}`,
      ...PRAGMAS.flatMap((pragma) => ["--sqlite-pragma", pragma]),
      ...DYNAMIC_CONFIG.flatMap((value) => ["--dynamic-config-value", value]),
    ],
    mark: filePrefix,
    filePrefix,
    stopSignal: "SIGTERM",
    isReady: () =>
      fetch(`http://127.0.0.1:${httpPort}/api/v1/namespaces/default`, { signal: AbortSignal.timeout(1000) }).then(
        (reply) => reply.ok,
        () => false,
      ),
  });
  return { ...running, address: `127.0.0.1:${port}` };
}

export async function startTemporal(dataDir: string): Promise<RunningTemporal> {
  const folder = path.join(dataDir, "temporal");
  if (existsSync(folder)) return serve(folder, folder);
  // Temporal cannot open a database whose first set-up was interrupted, so it gets its name once it has answered.
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { mode: 0o700 });
  await (await serve(draft, folder)).stop();
  renameSync(draft, folder);
  return serve(folder, folder);
}
