import { findTrigger, type Json, schemasFor, validateValue } from "@heddle/language";
import { loadSnapshot } from "../catalog/load.ts";
import type { Platform } from "../kernel/platform.ts";
import { notFound, OperationError } from "../operations/error.ts";
import { loadVersion } from "../workflows/versions.ts";

export type Startable = { version: number; status: string; name: string; event: Json };

/**
 * A workflow's published version, and the event with which to start it by hand. `input` is what a sender would
 * give: a webhook's body, or any other trigger's event. A schedule needs none.
 */
export async function prepareStart(
  platform: Platform,
  tenantId: string,
  workflowId: string,
  given: { input?: Json; event?: Json },
): Promise<Startable> {
  const select = { name: true, status: true, publishedVersion: true };
  const row = await platform.db.tenant(tenantId, (tx) => tx.workflow.findUnique({ where: { id: workflowId }, select }));
  if (!row) throw notFound("workflow");
  const { name, status, publishedVersion: version } = row;
  if (version === null) throw new OperationError("conflict", `"${name}" has not been published. Publish it first.`);
  if (status === "archived") throw new OperationError("conflict", `"${name}" is archived. Bring it back first.`);

  const { workflow, snapshot } = await loadVersion(platform, tenantId, workflowId, version);
  const catalog = await loadSnapshot(platform, tenantId, snapshot);
  const trigger = workflow.trigger!;
  const entry = findTrigger(catalog, trigger.name)!;
  const zone = trigger.input.entries.find((field) => field.kind === "property" && field.key === "timeZone")?.value;
  const tick = { scheduledAt: new Date().toISOString(), timeZone: zone?.kind === "literal" ? zone.value : "UTC" };
  const input = given.input ?? {};
  const made = entry.delivery === "webhook" ? { body: input, headers: {}, query: {} } : input;
  const event = given.event ?? (entry.delivery === "schedule" ? tick : made);
  const problems = validateValue(schemasFor(catalog, entry, trigger.input).output, event);
  if (problems.length === 0) return { version, status, name, event };
  const list = problems.slice(0, 5).map(({ message }) => message);
  throw new OperationError("invalid_input", `The input does not fit the trigger of "${name}". ${list.join(" ")}`, {
    problems,
  });
}
