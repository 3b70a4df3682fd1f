import { StepError, type TriggerEvent } from "@heddle/connectors";
import { parseJson } from "@heddle/language/values/json";
import { clearAlert, raiseAlert, storableMessage } from "../alerts/raise.ts";
import { withClient } from "../connections/clients.ts";
import { whyBarred } from "../connections/publisher-access.ts";
import type { LiveTrigger } from "../generated/client.ts";
import type { Platform } from "../kernel/platform.ts";
import { advanceTrigger } from "./advance.ts";
import { appOf, definitionOf } from "./definition.ts";
import { openPollMemory } from "./poll-memory.ts";

const POLL_TIMEOUT_MS = 240_000;
const BREATHER_MS = 2000;
const LONGEST_PAUSE_MS = 15 * 60_000;
const FAILURES_BEFORE_ALERT = 3;

const inMs = (ms: number): Date => new Date(Date.now() + ms);

async function recordFailure(platform: Platform, trigger: LiveTrigger, error: unknown): Promise<boolean> {
  const { tenantId, workflowId } = trigger;
  const known = error instanceof StepError ? error : undefined;
  if (!known) platform.log.error({ err: error, workflowId }, "A poll failed");
  const lastError = storableMessage(known?.message ?? "Heddle failed while looking for new events.");
  const failures = trigger.failures + 1;
  const pause = Math.max(known?.retryAfterMs ?? 0, Math.min(LONGEST_PAUSE_MS, 5000 * 2 ** failures));
  const recorded = await advanceTrigger(platform, trigger, { progress: { failures, lastError, nextAt: inMs(pause) } });
  if (recorded && failures === FAILURES_BEFORE_ALERT) {
    const message = `${lastError} Heddle keeps trying, and will catch up once it can.`;
    await raiseAlert(platform, tenantId, { kind: "trigger", workflowId, message });
  }
  return recorded;
}

/** Asks the service for new events. False if another poll got there first, in which case nothing was kept. */
export async function poll(platform: Platform, trigger: LiveTrigger): Promise<boolean> {
  const { tenantId, workflowId, name, connection } = trigger;
  const definition = definitionOf(name);
  if (definition?.delivery !== "poll") {
    return recordFailure(platform, trigger, new StepError("refused", `The trigger ${name} no longer exists.`));
  }
  const barred = await whyBarred(platform, trigger, appOf(name), connection);
  if (barred) return recordFailure(platform, trigger, new StepError("refused", barred));
  const memory = openPollMemory(platform, trigger);
  let events: TriggerEvent[];
  try {
    const input = definition.input.parse(parseJson(trigger.input));
    events = (await withClient(
      platform,
      tenantId,
      { app: appOf(name), connection: connection ?? undefined },
      (client) => definition.poll(client, input, memory, AbortSignal.timeout(POLL_TIMEOUT_MS)),
    )) as TriggerEvent[];
  } catch (error) {
    return recordFailure(platform, trigger, error);
  }
  const progress = { failures: 0, lastError: null, nextAt: inMs(memory.hasMore() ? BREATHER_MS : definition.everyMs) };
  const kept = await advanceTrigger(platform, trigger, { progress, events, remember: memory.commit });
  if (kept && trigger.failures >= FAILURES_BEFORE_ALERT) await clearAlert(platform, tenantId, workflowId, "trigger");
  return kept;
}
