import type { TriggerEvent } from "@heddle/connectors";
import type { Transaction } from "../database/database.ts";
import type { LiveTrigger } from "../generated/client.ts";
import type { Platform } from "../kernel/platform.ts";
import { createRuns } from "../runs/start.ts";

export type Advance = {
  progress: Partial<Pick<LiveTrigger, "nextAt" | "fired" | "failures" | "lastError">>;
  events?: TriggerEvent[];
  remember?(tx: Transaction): Promise<unknown>;
};

/** Commits a trigger's progress together with the runs that it starts. False if the trigger has changed meanwhile. */
export async function advanceTrigger(platform: Platform, trigger: LiveTrigger, advance: Advance): Promise<boolean> {
  const { tenantId, workflowId, version, revision } = trigger;
  const source = trigger.delivery === "schedule" ? "schedule" : "poll";
  const events = (advance.events ?? []).map(({ key, data, doubt }) => ({
    event: data,
    eventKey: `${trigger.name}/${key}`,
    stop: doubt,
  }));
  const runs = await platform.db.tenant(tenantId, async (tx) => {
    const data = { ...advance.progress, revision: revision + 1 };
    const { count } = await tx.liveTrigger.updateMany({ where: { workflowId, revision }, data });
    if (count === 0) return undefined;
    await advance.remember?.(tx);
    return createRuns(platform, tx, { tenantId, workflowId, version, source }, events);
  });
  runs?.dispatch();
  return runs !== undefined;
}
