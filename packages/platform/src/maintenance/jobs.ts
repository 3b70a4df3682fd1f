import type { Platform } from "../kernel/platform.ts";
import { sweepTriggers } from "../triggers/sweep.ts";

/** Work across tenants that one worker at a time does every so often. Each must be safe to repeat. */
export type Job = { name: string; everyMs: number; run(platform: Platform): Promise<unknown> };

export const jobs: Job[] = [{ name: "sweep-triggers", everyMs: 10_000, run: sweepTriggers }];
