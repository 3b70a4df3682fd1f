import { setTimeout as sleep } from "node:timers/promises";
import { findTrigger, stringifyJson, type Trigger } from "@heddle/language";
import { evaluate, Scope } from "@heddle/language/evaluate/index";
import { builtinCatalog, findConnector } from "@heddle/connectors";
import { DEFAULT_FIRST } from "../connections/find.ts";
import type { Transaction } from "../database/database.ts";
import type { LiveTrigger } from "../generated/client.ts";
import type { Platform } from "../kernel/platform.ts";
import { readTree } from "../workflows/stored-tree.ts";
import { ensureWebhook } from "./addresses.ts";
import { appOf } from "./definition.ts";
import { upcomingTicks } from "./schedule.ts";
import { tickTrigger } from "./tick.ts";
import { nudgeTimer, type TriggerRef } from "./timer.ts";

const BASELINE_PATIENCE_MS = 5000;

type Definition = Pick<LiveTrigger, "name" | "delivery" | "connection" | "input">;
type Progress = Pick<LiveTrigger, "since" | "nextAt" | "fired" | "failures" | "lastError">;

/** A version keeps the connection that was the default when it was published. */
async function defaultConnection(tx: Transaction, triggerName: string): Promise<string | null> {
  const rows = await tx.$queryRawUnsafe<{ name: string }[]>(
    `SELECT name FROM connection WHERE app = $1 ORDER BY ${DEFAULT_FIRST} LIMIT 1`,
    appOf(triggerName),
  );
  return findConnector(appOf(triggerName))?.unconnected ? null : (rows[0]?.name ?? null);
}

async function define(tx: Transaction, trigger: Trigger): Promise<Definition> {
  return {
    name: trigger.name,
    delivery: findTrigger(builtinCatalog(), trigger.name)?.delivery ?? "manual",
    connection: trigger.connection ?? (await defaultConnection(tx, trigger.name)),
    input: stringifyJson(evaluate(trigger.input, new Scope())),
  };
}

const isSame = (a: Definition, b: Definition): boolean =>
  a.name === b.name && a.connection === b.connection && a.input === b.input;

/** Where a trigger starts from when it is new, changed or resumed. What happened before now never fires. */
function restart(definition: Definition, earlier: LiveTrigger | undefined): Progress {
  const now = new Date();
  const fresh = { since: now, nextAt: null, fired: 0, failures: 0, lastError: null };
  if (definition.delivery === "poll") return { ...fresh, nextAt: now };
  if (definition.delivery !== "schedule") return fresh;
  // A resumed schedule keeps its rhythm and its count.
  const { since, fired } = earlier ?? fresh;
  return { ...fresh, since, fired, nextAt: upcomingTicks({ ...definition, since, fired }, now, 1)[0] ?? null };
}

/** Makes a trigger match its workflow's published version and status. If it gives true, call `activateTrigger` after the commit. */
export async function storeTrigger(tx: Transaction, tenantId: string, workflowId: string): Promise<boolean> {
  await tx.$executeRaw`SELECT FROM workflow WHERE id = ${workflowId} FOR NO KEY UPDATE`;
  await tx.$executeRaw`SELECT FROM live_trigger WHERE workflow_id = ${workflowId} FOR UPDATE`;
  const row = await tx.workflow.findUnique({
    where: { id: workflowId },
    select: { publishedVersion: true, status: true },
  });
  const version = row?.publishedVersion;
  if (!version) return false;
  const { tree } = await tx.workflowVersion.findUniqueOrThrow({
    where: { workflowId_version: { workflowId, version } },
  });
  const stored = await tx.liveTrigger.findUnique({ where: { workflowId } });
  const definition = stored?.version === version ? stored : await define(tx, readTree(tree).trigger as Trigger);
  if (definition.delivery === "webhook") await ensureWebhook(tx, tenantId, workflowId);

  const earlier = stored && isSame(stored, definition) ? stored : undefined;
  const active = row.status === "active";
  const goesOn = earlier?.active && active;
  if (!goesOn) await tx.pollMemory.deleteMany({ where: { workflowId } });
  const { since, nextAt, fired, failures, lastError } = goesOn ? earlier : restart(definition, earlier);
  const update = {
    ...definition,
    version,
    active,
    since,
    fired,
    failures,
    lastError,
    nextAt: active ? nextAt : null,
    revision: (stored?.revision ?? 0) + 1,
  };
  await tx.liveTrigger.upsert({ where: { workflowId }, create: { workflowId, tenantId, ...update }, update });
  return Boolean(update.nextAt ?? stored?.nextAt);
}

/** A new poll takes its baseline before publishing returns, so that the very next change has previous values. */
export async function activateTrigger(platform: Platform, trigger: TriggerRef): Promise<void> {
  const firstTick = tickTrigger(platform, trigger).catch((error: unknown) =>
    platform.log.warn({ err: error, ...trigger }, "A trigger's first tick failed; its timer will repeat it"),
  );
  await Promise.race([firstTick, sleep(BASELINE_PATIENCE_MS, undefined, { ref: false })]);
  await nudgeTimer(platform, trigger);
}

export async function syncTrigger(platform: Platform, tenantId: string, workflowId: string): Promise<void> {
  const timed = await platform.db.tenant(tenantId, (tx) => storeTrigger(tx, tenantId, workflowId));
  if (timed) await activateTrigger(platform, { tenantId, workflowId });
}
