import { setTimeout as sleep } from "node:timers/promises";
import type { Platform } from "../kernel/platform.ts";
import { metrics } from "../telemetry/metrics.ts";
import { traced } from "../telemetry/tracing.ts";
import { type Job, jobs } from "./jobs.ts";

const LONGEST_PAUSE_MS = 60_000;
const STOP_PATIENCE_MS = 2000;

async function claim(platform: Platform, job: Job): Promise<boolean> {
  const { rowCount } = await platform.db.systemPool.query(
    `INSERT INTO maintenance_job VALUES ($1, now() + $2 * interval '1 millisecond')
     ON CONFLICT (name) DO UPDATE SET due_at = excluded.due_at WHERE maintenance_job.due_at <= now()`,
    [job.name, job.everyMs],
  );
  return rowCount === 1;
}

async function repeat(platform: Platform, job: Job, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      if (await claim(platform, job)) await traced("maintenance", { job: job.name }, () => job.run(platform));
    } catch (error) {
      if (signal.aborted) return;
      metrics.jobFailures.inc({ job: job.name });
      platform.log.warn({ err: error, job: job.name }, "A maintenance job failed, and will run again");
    }
    await sleep(Math.min(job.everyMs, LONGEST_PAUSE_MS), undefined, { signal }).catch(() => {});
  }
}

/** These jobs mend what Temporal may have missed, so they are timed through Postgres and not through Temporal. */
export function startMaintenance(platform: Platform): { stop(): Promise<unknown> } {
  const stopping = new AbortController();
  const loops = jobs.map((job) => repeat(platform, job, AbortSignal.any([stopping.signal])));
  return {
    stop() {
      stopping.abort();
      return Promise.race([Promise.all(loops), sleep(STOP_PATIENCE_MS, undefined, { ref: false })]);
    },
  };
}
