import type { Platform } from "../kernel/platform.ts";

export type TriggerRef = { tenantId: string; workflowId: string };

const DEADLINE_MS = 3000;

/** Has Temporal look at a trigger's due time again. A failure is harmless: the sweep repeats it. */
export async function nudgeTimer(platform: Platform, trigger: TriggerRef): Promise<void> {
  const { temporal, taskQueue, log } = platform;
  try {
    await temporal.withDeadline(Date.now() + DEADLINE_MS, () =>
      temporal.workflow.signalWithStart("triggerTimer", {
        workflowId: `${taskQueue}/trigger/${trigger.workflowId}`,
        taskQueue,
        args: [trigger],
        signal: "triggerChanged",
        signalArgs: [],
        priority: { fairnessKey: trigger.tenantId },
      }),
    );
  } catch (error) {
    log.warn({ err: error, ...trigger }, "Could not set a trigger's timer; the sweep will");
  }
}
