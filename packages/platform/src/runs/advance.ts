import { FenceLost } from "@heddle/engine";
import { parseJson } from "@heddle/language/values/json";
import type { Platform } from "../kernel/platform.ts";
import { beforeDeadline } from "../kernel/time.ts";
import { activeRuns, RUN_SLOTS } from "./active.ts";
import { announceStatus } from "./announce.ts";
import { attemptRun, type ClaimedRun } from "./attempt.ts";
import { dispatchRuns, wakeSoon } from "./dispatch.ts";
import { statement } from "./sql.ts";
import { isFinished, LEASE } from "./status.ts";

/** What the run's Temporal workflow does next. With `sleepMs` null, it waits for a nudge. */
export type NextMove = { finished: boolean; sleepMs: number | null };

const FINISHED: NextMove = { finished: true, sleepMs: 0 };
const BUSY_MS = 2000;

/** The lease only spares a healthy attempt from being displaced. It is the fence that keeps a displaced one out. */
const claim = statement<Omit<ClaimedRun, "event"> & { event: string }>(
  "runs.claim",
  `UPDATE run SET fence = fence + 1, stalls = stalls + 1, status = 'running', lease_until = now() + ${LEASE},
     wake_at = NULL, started_at = coalesce(started_at, now()), dispatched_at = now()
   WHERE id = $1 AND CASE status
     WHEN 'running' THEN lease_until <= now() + interval '1 millisecond'
     WHEN 'queued' THEN hold IS NULL
     ELSE status IN ('waiting', 'needs_attention') END
   RETURNING id, tenant_id AS "tenantId", workflow_id AS "workflowId", version, event, fence, stalls, resumes, nudges,
     depth, cancel_requested AS "cancelRequested",
     parent_id IS NOT NULL OR turn_key IS NOT NULL OR alert_ids <> '{}' AS awaited`,
);

const peek = statement<{ status: string; hold: string | null; tenant_id: string }>(
  "runs.peek",
  "SELECT status, hold, tenant_id FROM run WHERE id = $1",
);

const later = (): NextMove => ({ finished: false, sleepMs: Math.round(BUSY_MS * (0.5 + Math.random())) });

/** Takes a run as far as it can go now. It is safe to call at any time, any number of times. */
export async function advanceRun(platform: Platform, runId: string): Promise<NextMove> {
  const claimed = await claimRun(platform, runId);
  return "finished" in claimed ? claimed : advanceClaimed(platform, claimed);
}

/**
 * The same, but it answers within about `withinMs`. A run that takes longer stops at its next quiet moment and then
 * nudges its workflow. Should the process die first, the sweep does that.
 */
export async function advanceRunBriefly(platform: Platform, runId: string, withinMs: number): Promise<NextMove> {
  const until = Date.now() + withinMs;
  const claimed = await claimRun(platform, runId);
  if ("finished" in claimed) return claimed;
  const advancing = advanceClaimed(platform, claimed, withinMs);
  const next = await beforeDeadline(advancing, until);
  if (next) return next;
  void advancing.then(() => wakeSoon(platform, claimed.tenantId, runId));
  return { finished: false, sleepMs: null };
}

/** The run, if it is this process's to advance now. */
async function claimRun(platform: Platform, runId: string): Promise<ClaimedRun | NextMove> {
  const active = activeRuns(platform);
  if (active.stopping.signal.aborted) return { finished: false, sleepMs: 0 };
  if (active.has(runId)) return later();
  if (active.size >= RUN_SLOTS / 2) {
    const [run] = await peek(platform, runId);
    if (run && !active.hasRoomFor(run.tenant_id)) return later();
  }
  const [claimed] = await claim(platform, runId);
  if (claimed) return { ...claimed, event: parseJson(claimed.event) };
  const [run] = await peek(platform, runId);
  return !run || run.hold !== null || isFinished(run.status) ? FINISHED : later();
}

async function advanceClaimed(platform: Platform, run: ClaimedRun, handOverAfterMs?: number): Promise<NextMove> {
  const { id: runId, tenantId } = run;
  announceStatus(platform, tenantId, runId, "running");
  dispatchRuns(platform, tenantId);
  try {
    const { outcome, nudged } = await attemptRun(platform, run, handOverAfterMs);
    if (isFinished(outcome.status)) return FINISHED;
    if (nudged || !("wakeAt" in outcome)) return { finished: false, sleepMs: 0 };
    return { finished: false, sleepMs: outcome.wakeAt === null ? null : Math.max(outcome.wakeAt - Date.now(), 0) };
  } catch (error) {
    if (!(error instanceof FenceLost)) platform.log.error({ err: error, runId }, "An attempt at a run was cut short");
    return later();
  } finally {
    dispatchRuns(platform, tenantId);
  }
}
