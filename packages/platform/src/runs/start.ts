import type { Json, Workflow } from "@heddle/language";
import type { Transaction } from "../database/database.ts";
import type { Platform } from "../kernel/platform.ts";
import { beforeDeadline } from "../kernel/time.ts";
import { metrics } from "../telemetry/metrics.ts";
import { readTree } from "../workflows/stored-tree.ts";
import { loadVersion } from "../workflows/versions.ts";
import { activeRuns } from "./active.ts";
import { announce } from "./announce.ts";
import { attemptRun } from "./attempt.ts";
import { mustHold } from "./brake.ts";
import { dispatchRuns, wakeSoon } from "./dispatch.ts";
import { findRunOfEvent, insertRun, insertRunsIn, newRun, type RunRequest } from "./insert.ts";
import { tieLooseEnds } from "./loose-ends.ts";
import { type RunResult, waitForRun } from "./result.ts";
import { isFinished } from "./status.ts";
import { stopUnbegun } from "./stop-unbegun.ts";
import { passTurn, passTurns } from "./turns.ts";

/** `result` is there when the caller waited. Its status says whether the run ended in that time. */
export type StartedRun = { runId: string; duplicate: boolean; result?: RunResult };

const WAIT_MS = 30_000;
const EAGER_MS = 1000;
const MOST_EAGER_FOR_A_TENANT = 100;

function hasFreeSlot(platform: Platform, tenantId: string): boolean {
  const active = activeRuns(platform);
  const free = active.hasRoomFor(tenantId) && active.countFor(tenantId) < MOST_EAGER_FOR_A_TENANT;
  return free && !active.stopping.signal.aborted;
}

/** A caller who is there to hear a refusal can send again. Any other event is held, however many there are. */
function mostHeld(platform: Platform, { source, wait }: RunRequest & { wait?: boolean }): number {
  if (source !== "webhook" && source !== "manual") return Infinity;
  return wait || source === "manual" ? 0 : platform.settings.runsPerMinute;
}

/** Resolves only after the run is durable. With `wait`, it holds until the run ends or 30 s pass. */
export async function startRun(platform: Platform, request: RunRequest & { wait?: boolean }): Promise<StartedRun> {
  const { tenantId, workflowId, version, eventKey, source, wait = false } = request;
  const until = Date.now() + WAIT_MS;
  const answer = async (runId: string, duplicate: boolean): Promise<StartedRun> =>
    wait ? { runId, duplicate, result: await waitForRun(platform, tenantId, runId, until) } : { runId, duplicate };
  const findFirst = async (): Promise<string | undefined> =>
    eventKey === undefined ? undefined : findRunOfEvent(platform, workflowId, eventKey);

  const { workflow } = await loadVersion(platform, tenantId, workflowId, version);
  const known = await findFirst();
  if (known) return answer(known, true);
  const braked = mustHold(platform, tenantId, workflowId, mostHeld(platform, request));
  const eager = hasFreeSlot(platform, tenantId) && wait;
  const run = newRun(request, workflow, { braked, eager });
  const inserted = await insertRun(platform, run);
  if (!inserted) return answer((await findFirst())!, true);
  metrics.runsStarted.inc({ source });
  announce(platform, tenantId, "runs");

  if (inserted.status === "running") {
    const output = await beforeDeadline(runEagerly(platform, run.id, request), until);
    if (output) return { runId: run.id, duplicate: false, result: { status: "succeeded", ...output, error: null } };
  } else if (inserted.hold === "turn") {
    activeRuns(platform).inBackground("give a run its turn", passTurn(platform, workflowId, run.turnKey!));
  } else if (inserted.hold === null) dispatchRuns(platform, tenantId);
  return answer(run.id, false);
}

/** The first attempt, here and now. Temporal takes over a run that waits, goes on too long or is cut short. */
async function runEagerly(platform: Platform, id: string, request: RunRequest): Promise<{ output: Json } | undefined> {
  const { tenantId, workflowId, version, event } = request;
  const fresh = { fence: 1, stalls: 0, resumes: 0, nudges: 0, depth: 0, cancelRequested: false, awaited: false };
  try {
    const { outcome } = await attemptRun(platform, { ...fresh, id, tenantId, workflowId, version, event }, EAGER_MS);
    if (outcome.status === "succeeded") return { output: outcome.output };
    if (isFinished(outcome.status)) return undefined;
  } catch (error) {
    platform.log.warn({ err: error, runId: id }, "An eager start was cut short");
  }
  wakeSoon(platform, tenantId, id, { eager: true });
  return undefined;
}

/**
 * Adds runs within the caller's transaction. None is refused: those over the limit are held. It gives the new
 * runs' ids, without those whose event already has one, and `dispatch`, to call after the commit.
 * An event with a reason to `stop` is kept as a failed run.
 */
export async function createRuns(
  platform: Platform,
  tx: Transaction,
  target: Omit<RunRequest, "event" | "eventKey" | "parent">,
  events: (Pick<RunRequest, "event" | "eventKey"> & { stop?: string })[],
): Promise<{ runIds: string[]; dispatch(): void }> {
  if (events.length === 0) return { runIds: [], dispatch() {} };
  const { tenantId, workflowId, version, source } = target;
  const where = { workflowId_version: { workflowId, version } };
  const workflow: Workflow = readTree((await tx.workflowVersion.findUniqueOrThrow({ where })).tree);
  const runs = events.map((event) => {
    const braked = mustHold(platform, tenantId, workflowId, Infinity);
    return newRun({ ...target, ...event }, workflow, { braked, eager: false });
  });
  const inserted = await insertRunsIn(tx, runs);
  const stopped = events.flatMap(({ stop }, index) => (stop ? [{ id: runs[index]!.id, reason: stop }] : []));
  await stopUnbegun(tx, stopped);
  return {
    runIds: inserted.map(({ id }) => id),
    dispatch() {
      metrics.runsStarted.inc({ source }, inserted.length);
      announce(platform, tenantId, "runs");
      // The first raises the alert at once. The sweep counts the rest, however many there are.
      if (stopped[0]) activeRuns(platform).inBackground("tell of a stopped run", tieLooseEnds(platform, stopped[0].id));
      if (workflow.oneAtATime) activeRuns(platform).inBackground("give runs their turns", passTurns(platform));
      else dispatchRuns(platform, tenantId);
    },
  };
}
