import { setImmediate as yieldToOthers } from "node:timers/promises";
import {
  type Catalog,
  checkWorkflow,
  describeFinding,
  describeNode,
  type Diagnostic,
  findApp,
  findNode,
  findStep,
  labelled,
  type Workflow,
} from "@heddle/language";
import { loadCatalog, loadSnapshot } from "../catalog/load.ts";
import { resolveNames } from "../catalog/resolve-names.ts";
import { type ConnectionUse, connectionUses } from "../connections/uses.ts";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { loadVersion } from "../workflows/versions.ts";
import { effectProblem } from "./effects.ts";
import { setFlag } from "./flags.ts";

/** What the checker cannot see, since it lies between the catalog of then and that of now. */
function brokenPromises(uses: ConnectionUse[], then: Catalog, now: Catalog): Diagnostic[] {
  return uses.flatMap(({ nodeId, step, app, connection }): Diagnostic[] => {
    const remaining = findApp(now, `${app}.`)?.connections ?? [];
    if (!remaining.includes(connection)) {
      const remedy =
        remaining.length > 0
          ? `Publish again to use "${remaining[0]}".`
          : `Connect ${findApp(then, `${app}.`)?.title ?? app} again.`;
      const message = `The connection "${connection}" has been removed. ${remedy}`;
      return [{ code: "missing-connection", severity: "error", message, nodeId, step }];
    }
    const message = effectProblem(findStep(then, step), findStep(now, step));
    return message ? [{ code: "invalid-value", severity: "error", message, nodeId, step }] : [];
  });
}

/** An alert stands alone, so it says which step it is about, by the labels that its owner knows. */
function inPlainWords(found: Diagnostic, workflow: Workflow, then: Catalog): Diagnostic {
  const node = findNode(labelled(workflow, then), found.nodeId ?? "");
  const where = node ? `“${describeNode(node, then)}”` : "the trigger";
  return { ...found, message: `In ${where}: ${describeFinding(found, workflow, then)}` };
}

/** `undefined` when a service could not be asked, which says nothing either way. */
async function problemsOf(
  platform: Platform,
  tenantId: string,
  workflow: Workflow,
  then: Catalog,
  current: Catalog,
): Promise<Diagnostic[] | undefined> {
  const uses = connectionUses(workflow, then);
  const displaced = uses.filter(
    (use) => !use.named && findApp(current, `${use.app}.`)?.connections?.[0] !== use.connection,
  );
  const defaults = displaced.map(({ app, connection }) => `${app}/${connection}`);
  const now = defaults.length > 0 ? (await loadCatalog(platform, tenantId, defaults)).catalog : current;
  const broken = brokenPromises(uses, then, now);
  if (broken.length > 0) return broken;
  const errors = checkWorkflow(workflow, now, { publish: true })
    .filter(({ severity }) => severity === "error")
    .map((found) => inPlainWords(found, workflow, then));
  try {
    return [...errors, ...(await resolveNames(platform, tenantId, workflow, now, "drift")).diagnostics];
  } catch (error) {
    if (error instanceof OperationError) return errors.length > 0 ? errors : undefined;
    throw error;
  }
}

/** Checks every published workflow against the catalog as it is now, and against the things that its ids stand for. */
export async function recheckWorkflows(platform: Platform, tenantId: string): Promise<void> {
  const where = { publishedVersion: { not: null }, status: { not: "archived" } };
  const rows = await platform.db.tenant(tenantId, (tx) =>
    tx.workflow.findMany({ where, select: { id: true, publishedVersion: true } }),
  );
  if (rows.length === 0) return;
  const { catalog } = await loadCatalog(platform, tenantId);
  for (const { id, publishedVersion } of rows) {
    await yieldToOthers();
    const { workflow, snapshot } = await loadVersion(platform, tenantId, id, publishedVersion!);
    const problems = await problemsOf(
      platform,
      tenantId,
      workflow,
      await loadSnapshot(platform, tenantId, snapshot),
      catalog,
    );
    if (problems) await setFlag(platform, tenantId, id, publishedVersion!, problems);
  }
}
