import { Client, type ConnectionLike, WorkflowExecutionAlreadyStartedError } from "@temporalio/client";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { activeRuns } from "./active.ts";
import { statement } from "./sql.ts";

/** A tenant's backlog stays in Postgres, so Temporal's queue is never long in front of another tenant's run. */
const MOST_STARTING = 16;
const MOST_ADMITTED = 100;
const DEADLINE_MS = 5000;

const admit = statement<{ id: string; alone: boolean }>(
  "runs.admit",
  `UPDATE run SET dispatched_at = now() WHERE id = ANY (ARRAY(
     SELECT id FROM run WHERE tenant_id = $1 AND status = 'queued' AND hold IS NULL AND dispatched_at IS NULL
     ORDER BY seq
     LIMIT (SELECT greatest(0, least(${MOST_ADMITTED} - count(*), ${MOST_STARTING} - count(*) FILTER (WHERE status = 'queued')))
       FROM run WHERE tenant_id = $1 AND status IN ('queued', 'running') AND dispatched_at IS NOT NULL)
     FOR UPDATE SKIP LOCKED))
   RETURNING id, NOT EXISTS (SELECT FROM run WHERE tenant_id = $1 AND status IN ('queued', 'running')
     AND dispatched_at IS NOT NULL OFFSET 3) AS alone`,
);

const localWorker = perPlatform((): { client?: Client } => ({}));

/** Over its own worker's connection, a process is handed a new workflow's first task in the reply to starting it. */
export function shareWorkerConnection(platform: Platform, connection: ConnectionLike): void {
  localWorker(platform).client = new Client({ connection, namespace: platform.settings.temporalNamespace });
}

async function wake(platform: Platform, tenantId: string, runId: string, eager: boolean): Promise<void> {
  const { taskQueue } = platform;
  const local = activeRuns(platform).stopping.signal.aborted ? undefined : localWorker(platform).client;
  const client = local ?? platform.temporal;
  const priority = { fairnessKey: tenantId };
  const options = {
    workflowId: `${taskQueue}/run/${runId}`,
    taskQueue,
    args: [runId],
    workflowTaskTimeout: 5000,
    priority,
  };
  await client.withDeadline(Date.now() + DEADLINE_MS, async () => {
    try {
      if (eager && local) return await client.workflow.start("run", { ...options, requestEagerStart: true });
    } catch (error) {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    }
    return client.workflow.signalWithStart("run", { ...options, signal: "nudge", signalArgs: [] });
  });
}

/** Starts the run's Temporal workflow, or has it look again. If this is lost, the sweep repeats it. */
export function wakeSoon(platform: Platform, tenantId: string, runId: string, { eager = false } = {}): void {
  activeRuns(platform).inBackground("hand a run to Temporal", wake(platform, tenantId, runId, eager));
}

/** Tenants being dispatched for, and whether to look again afterwards. */
const dispatching = perPlatform(() => new Map<string, boolean>());

/** Starts as many of a tenant's queued runs as it has room for. Call it after they are committed. It never throws. */
export function dispatchRuns(platform: Platform, tenantId: string): void {
  const tenants = dispatching(platform);
  const active = activeRuns(platform);
  if (active.stopping.signal.aborted) return;
  if (tenants.has(tenantId)) return void tenants.set(tenantId, true);
  async function dispatch(): Promise<void> {
    try {
      do {
        tenants.set(tenantId, false);
        const admitted = await admit(platform, tenantId);
        // In a crowd, eager starts would overtake the tasks of runs already begun, and those would pile up.
        for (const { id, alone } of admitted)
          wakeSoon(platform, tenantId, id, { eager: alone && admitted.length === 1 });
      } while (tenants.get(tenantId) && !active.stopping.signal.aborted);
    } finally {
      tenants.delete(tenantId);
    }
  }
  active.inBackground("start queued runs", dispatch());
}
