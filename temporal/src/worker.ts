import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Platform, RUN_SLOTS, shareWorkerConnection, stopRuns, temporalConnection } from "@heddle/platform";
import { DefaultLogger, makeTelemetryFilterString, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { createActivities } from "./activities.ts";
import { workflowBundle } from "./bundle.ts";
import { MOST_BEGINNING } from "./runs/activities.ts";

/** Triggers and conversations need some too. */
const ACTIVITY_SLOTS = RUN_SLOTS + 100;
/** Each takes about a megabyte, and one that is dropped costs a short replay. */
const CACHED_WORKFLOWS = 250;
const WORKFLOW_SLOTS = MOST_BEGINNING + 40;
const WORKFLOW_POLLS = 12;
const STOP_PATIENCE_MS = 5000;
const RESTART_PAUSE_MS = 1000;

let installed = false;

function installRuntime({ log }: Platform): void {
  if (installed) return;
  installed = true;
  Runtime.install({
    // The server decides when to stop, and in which order.
    shutdownSignals: [],
    logger: new DefaultLogger("WARN", ({ level, message, meta }) =>
      log[level === "ERROR" ? "error" : "warn"]({ err: meta?.error, workflowId: meta?.workflowId }, message),
    ),
    telemetryOptions: { logging: { filter: makeTelemetryFilterString({ core: "ERROR" }), forward: {} } },
  });
}

export async function startWorker(platform: Platform): Promise<{ stop(): Promise<void> }> {
  const { settings, log } = platform;
  installRuntime(platform);
  const [bundle, connection] = await Promise.all([
    workflowBundle(join(settings.dataDir, "cache")),
    NativeConnection.connect(temporalConnection(settings)),
  ]);
  const create = (): Promise<Worker> =>
    Worker.create({
      connection,
      namespace: settings.temporalNamespace,
      taskQueue: platform.taskQueue,
      workflowBundle: bundle,
      activities: createActivities(platform),
      maxConcurrentActivityTaskExecutions: ACTIVITY_SLOTS,
      maxConcurrentLocalActivityExecutions: WORKFLOW_SLOTS,
      maxConcurrentWorkflowTaskExecutions: WORKFLOW_SLOTS,
      maxConcurrentWorkflowTaskPolls: WORKFLOW_POLLS,
      maxCachedWorkflows: CACHED_WORKFLOWS,
      // A task meant for a worker that has died goes to another this soon.
      stickyQueueScheduleToStartTimeout: "2s",
      maxHeartbeatThrottleInterval: "2s",
    });

  let worker = await create();
  let stopping = false;
  async function keepRunning(): Promise<void> {
    while (!stopping) {
      try {
        if (worker.getState() !== "INITIALIZED") worker = await create();
        await (stopping ? worker.runUntil(async () => {}) : worker.run());
      } catch (error) {
        log.error({ err: error }, "The worker stopped, and will start again");
        await sleep(RESTART_PAUSE_MS);
      }
    }
    await connection.close();
  }
  const running = keepRunning();
  shareWorkerConnection(platform, connection);

  return {
    async stop() {
      stopping = true;
      if (worker.getState() === "RUNNING") worker.shutdown();
      await stopRuns(platform);
      // Any other activity is safe to abandon: Temporal gives it to the next worker.
      await Promise.race([running, sleep(STOP_PATIENCE_MS, undefined, { ref: false })]);
    },
  };
}
