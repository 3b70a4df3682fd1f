import { callSummary } from "./call-summary.ts";
import { onboarding } from "./onboarding.ts";
import { reports } from "./reports.ts";
import type { Trial } from "./trial.ts";

export const trials: Record<string, Trial> = { reports, onboarding, "call-summary": callSummary };
