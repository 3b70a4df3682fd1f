export { RUN_SLOTS, stopRuns } from "./active.ts";
export { advanceRun, advanceRunBriefly, type NextMove } from "./advance.ts";
export { shareWorkerConnection } from "./dispatch.ts";
export { sweepRuns } from "./sweep.ts";
