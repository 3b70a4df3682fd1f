import { sweepCredentials } from "../auth/sweep.ts";
import { sweepConversations } from "../conversations/nudge.ts";
import { removeUnusedDiscoveries } from "../catalog/parts.ts";
import { refreshDueCatalogs } from "../drift/refresh.ts";
import { removeExpiredFiles } from "../files/files.ts";
import { trimDemoLogs } from "../demo/trim.ts";
import { removeOldDeskEvents } from "../desk/service.ts";
import type { Platform } from "../kernel/platform.ts";
import { notifyApprovers } from "../approvals/notify.ts";
import { sweepRuns } from "../runs/sweep.ts";
import { deliverAlerts } from "../alerts/deliver.ts";
import { removeOldHistory } from "../retention/remove-old.ts";
import { sweepTriggers } from "../triggers/sweep.ts";

/** Work across tenants that one worker at a time does every so often. Each must be safe to repeat. */
export type Job = { name: string; everyMs: number; run(platform: Platform): Promise<unknown> };

export const jobs: Job[] = [
  { name: "sweep-credentials", everyMs: 3_600_000, run: sweepCredentials },
  { name: "refresh-catalogs", everyMs: 30_000, run: refreshDueCatalogs },
  { name: "remove-unused-discoveries", everyMs: 3_600_000, run: removeUnusedDiscoveries },
  { name: "remove-expired-files", everyMs: 3_600_000, run: removeExpiredFiles },
  { name: "notify-approvers", everyMs: 15_000, run: notifyApprovers },
  { name: "sweep-conversations", everyMs: 10_000, run: sweepConversations },
  { name: "sweep-runs", everyMs: 2000, run: sweepRuns },
  { name: "deliver-alerts", everyMs: 5000, run: deliverAlerts },
  { name: "remove-old-history", everyMs: 3_600_000, run: removeOldHistory },
  { name: "sweep-triggers", everyMs: 10_000, run: sweepTriggers },
  { name: "desk-events", everyMs: 3_600_000, run: removeOldDeskEvents },
  { name: "demo-logs", everyMs: 3_600_000, run: trimDemoLogs },
];
