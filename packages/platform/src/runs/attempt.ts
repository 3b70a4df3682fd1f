import { FenceLost, type Outcome, type RunningAttempt, startAttempt, systemClock } from "@heddle/engine";
import type { Json } from "@heddle/language";
import { loadSnapshot } from "../catalog/index.ts";
import type { Platform } from "../kernel/platform.ts";
import { metrics } from "../telemetry/metrics.ts";
import { traced } from "../telemetry/tracing.ts";
import { loadVersion } from "../workflows/versions.ts";
import { activeRuns } from "./active.ts";
import { announce, announceStatus } from "./announce.ts";
import type { RunFlags } from "./commit.ts";
import { tieLooseEnds } from "./loose-ends.ts";
import { PostgresJournal } from "./postgres-journal.ts";
import { isFinished } from "./status.ts";
import { stepsFor } from "./steps.ts";
import { withdrawSubWorkflows } from "./sub-workflows.ts";

/** A run whose fence this process holds. */
export type ClaimedRun = {
  id: string;
  tenantId: string;
  workflowId: string;
  version: number;
  event: Json;
  fence: number;
  stalls: number;
  resumes: number;
  nudges: number;
  depth: number;
  cancelRequested: boolean;
  /** A parent, the next run in line or an alert waits for it. */
  awaited: boolean;
};

/** `nudged` says that something changed too late for the attempt to see it. */
export type AttemptResult = { outcome: Outcome; nudged: boolean };

/** Temporal's timers take a second at least, so a shorter wait is sat out. */
const LINGER_MS = 900;
const ANNOUNCE_AFTER_MS = 100;
const MOST_STALLS = 25;
const STALLED = "Heddle was interrupted on this run too many times. Resume it, and tell your operator if it recurs.";

/** Makes one attempt. With `handOverAfterMs`, it ends as `interrupted` at the first quiet moment after that. */
export function attemptRun(platform: Platform, run: ClaimedRun, handOverAfterMs?: number): Promise<AttemptResult> {
  const attributes = { runId: run.id, workflowId: run.workflowId, attempt: run.fence };
  return activeRuns(platform).track(traced("run.advance", attributes, () => attempt(platform, run, handOverAfterMs)));
}

async function attempt(platform: Platform, run: ClaimedRun, handOverAfterMs?: number): Promise<AttemptResult> {
  const { id: runId, tenantId } = run;
  const active = activeRuns(platform);
  const began = Date.now();
  let running: RunningAttempt | undefined;
  let nudges = run.nudges;

  const journal = new PostgresJournal(platform, run, (flags: RunFlags, wrote) => {
    nudges = flags.nudges;
    if (flags.cancel_requested) running?.cancel();
    if (nudges !== journal.nudges && running?.nudge()) journal.nudges = nudges;
    if (wrote && Date.now() - began > ANNOUNCE_AFTER_MS) announce(platform, tenantId, `run:${runId}`);
  });
  const check = (): void =>
    void journal.heartbeat().catch((error: unknown) => error instanceof FenceLost && running?.fail(error));
  const release = active.add(runId, { tenantId, check, stop: () => running?.stop() });
  const handOver = handOverAfterMs && setTimeout(() => running?.stopWhenQuiet(), handOverAfterMs);
  metrics.runsAdvancing.inc();
  let outcome: Outcome;
  try {
    if (run.stalls > MOST_STALLS) {
      outcome = { status: "failed", error: { message: STALLED, key: "", nodeId: "" } };
      await withdrawSubWorkflows(platform, run);
      await journal.commit([], outcome);
    } else {
      const { workflow, snapshot } = await loadVersion(platform, tenantId, run.workflowId, run.version);
      const catalog = await loadSnapshot(platform, tenantId, snapshot);
      const { event, resumes } = run;
      const world = { journal, steps: stepsFor(platform, run), clock: systemClock, lingerMs: LINGER_MS };
      running = startAttempt({ ...world, runId, workflow, catalog, event, resumes, first: run.fence === 1 });
      if (run.cancelRequested) running.cancel();
      if (active.stopping.signal.aborted) running.stop();
      outcome = await running.outcome;
    }
  } finally {
    clearTimeout(handOver);
    metrics.runsAdvancing.dec();
    release();
  }
  report(platform, run, outcome);
  return { outcome, nudged: nudges !== journal.nudges };
}

function report(platform: Platform, run: ClaimedRun, { status }: Outcome): void {
  if (status === "interrupted") return;
  announceStatus(platform, run.tenantId, run.id, status);
  if (isFinished(status)) metrics.runsEnded.inc({ status });
  if (status === "waiting" || (status === "succeeded" && !run.awaited)) return;
  platform.log.debug({ runId: run.id, workflowId: run.workflowId, status }, "A run has stopped");
  activeRuns(platform).inBackground("pass on how a run ended", tieLooseEnds(platform, run.id));
}
