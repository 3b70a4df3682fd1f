import { refreshDueCatalogs } from "../drift/refresh.ts";
import { removeExpiredFiles } from "../files/files.ts";
import type { Platform } from "../kernel/platform.ts";
import { sweepTriggers } from "../triggers/sweep.ts";

/** Work across tenants that one worker at a time does every so often. Each must be safe to repeat. */
export type Job = { name: string; everyMs: number; run(platform: Platform): Promise<unknown> };

export const jobs: Job[] = [
  { name: "refresh-catalogs", everyMs: 30_000, run: refreshDueCatalogs },
  { name: "remove-expired-files", everyMs: 3_600_000, run: removeExpiredFiles },
  { name: "sweep-triggers", everyMs: 10_000, run: sweepTriggers },
];
