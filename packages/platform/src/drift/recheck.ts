import { setImmediate as yieldToOthers } from "node:timers/promises";

import { type Catalog, checkWorkflow, type Diagnostic, type Workflow } from "@heddle/language";
import { loadCatalog } from "../catalog/load.ts";
import { resolveNames } from "../catalog/resolve-names.ts";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { loadVersion } from "../workflows/versions.ts";
import { setFlag } from "./flags.ts";

export type Published = { id: string; version: number; status: string; workflow: Workflow };

export async function* publishedWorkflows(platform: Platform, tenantId: string): AsyncGenerator<Published> {
  const where = { publishedVersion: { not: null }, status: { not: "archived" } };
  const rows = await platform.db.tenant(tenantId, (tx) =>
    tx.workflow.findMany({ where, select: { id: true, publishedVersion: true, status: true } }),
  );
  for (const { id, publishedVersion, status } of rows) {
    await yieldToOthers();
    yield {
      id,
      version: publishedVersion!,
      status,
      workflow: (await loadVersion(platform, tenantId, id, publishedVersion!)).workflow,
    };
  }
}

/** `undefined` when a service could not be asked, which says nothing either way. */
async function problemsOf(
  platform: Platform,
  tenantId: string,
  workflow: Workflow,
  catalog: Catalog,
): Promise<Diagnostic[] | undefined> {
  const errors = language
    .checkWorkflow(workflow, catalog, { publish: true })
    .filter(({ severity }) => severity === "error");
  if (errors.length > 0) return errors;
  try {
    return (await resolveNames(platform, tenantId, workflow, catalog, "running")).diagnostics;
  } catch (error) {
    if (error instanceof OperationError) return undefined;
    throw error;
  }
}

/** Checks every published workflow against the catalog as it is now, and against the things that its ids stand for. */
export async function recheckWorkflows(platform: Platform, tenantId: string): Promise<void> {
  const { catalog } = await loadCatalog(platform, tenantId);
  for await (const { id, version, workflow } of publishedWorkflows(platform, tenantId)) {
    const problems = await problemsOf(platform, tenantId, workflow, catalog);
    if (problems) await setFlag(platform, tenantId, id, version, problems);
  }
}
