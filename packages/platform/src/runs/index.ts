export { stopRuns } from "./active.ts";
export { advanceRun, type NextMove } from "./advance.ts";
export { shareWorkerConnection } from "./dispatch.ts";
export { ownWrites } from "./own-writes.ts";
export type { RunResult } from "./result.ts";
export { createRuns, type StartedRun, startRun } from "./start.ts";
export type { RunSource, RunStatus } from "./status.ts";
export { sweepRuns } from "./sweep.ts";
