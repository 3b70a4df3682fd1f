import { reports } from "./reports.ts";
import type { Trial } from "./trial.ts";

export const trials: Record<string, Trial> = { reports };
