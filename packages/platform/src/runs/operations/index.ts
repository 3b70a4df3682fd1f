import { cancel, feedback, resume, resumeMany, settle, start } from "./control.ts";
import { releaseHeld } from "./held.ts";
import { listRuns } from "./list.ts";
import { getRun, listEntries } from "./read.ts";
import { runStats } from "./stats.ts";

export const runOperations = [
  listRuns,
  runStats,
  getRun,
  listEntries,
  start,
  cancel,
  resume,
  resumeMany,
  settle,
  feedback,
  releaseHeld,
];
