import { clearAlert, raiseAlert } from "../alerts/raise.ts";
import { loadSnapshot } from "../catalog/load.ts";
import type { Platform } from "../kernel/platform.ts";
import { loadVersion } from "../workflows/versions.ts";
import { closedTo, isAmong, type NamedConnection } from "./access.ts";
import { connectionUses } from "./uses.ts";

export type VersionRef = { tenantId: string; workflowId: string; version: number };

/** A version may use the connections that the person who published it may use now. */
export async function closedToVersion(
  platform: Platform,
  { tenantId, workflowId, version }: VersionRef,
): Promise<NamedConnection[]> {
  const { publishedBy } = await loadVersion(platform, tenantId, workflowId, version);
  return closedTo(platform, { tenantId, userId: publishedBy });
}

function refusal(connection: string): string {
  return (
    `The person who published this version may no longer use the connection "${connection}". ` +
    "Give them access again, or have someone who may use it publish the workflow. Then resume the runs that failed."
  );
}

/** Why a version may not use a connection, or `undefined` if it may. */
export async function whyBarred(
  platform: Platform,
  version: VersionRef,
  app: string,
  connection: string | null,
): Promise<string | undefined> {
  if (connection === null) return undefined;
  return isAmong(await closedToVersion(platform, version), app, connection) ? refusal(connection) : undefined;
}

async function firstBarredUse(platform: Platform, ref: VersionRef): Promise<string | undefined> {
  const closed = await closedToVersion(platform, ref);
  if (closed.length === 0) return undefined;
  const { workflow, snapshot } = await loadVersion(platform, ref.tenantId, ref.workflowId, ref.version);
  const uses = connectionUses(workflow, await loadSnapshot(platform, ref.tenantId, snapshot));
  return uses.find(({ app, connection }) => isAmong(closed, app, connection))?.connection;
}

/** After a change of who may use what: alerts on each workflow that it stops, and gives those. */
export async function alertStoppedWorkflows(
  platform: Platform,
  tenantId: string,
): Promise<{ id: string; name: string }[]> {
  const rows = await platform.db.tenant(
    tenantId,
    (tx) => tx.$queryRaw<{ id: string; name: string; version: number; alerted: boolean }[]>`
      SELECT id, name, published_version AS version, alerted FROM workflow,
        LATERAL (SELECT EXISTS (SELECT FROM alert WHERE workflow_id = workflow.id AND kind = 'access' AND dismissed_at IS NULL) AS alerted) AS known
      WHERE published_version IS NOT NULL AND status <> 'archived' AND (alerted OR EXISTS (SELECT FROM connection WHERE restricted))
      ORDER BY name`,
  );
  const stopped = [];
  for (const { id: workflowId, name, version, alerted } of rows) {
    const connection = await firstBarredUse(platform, { tenantId, workflowId, version });
    if (connection === undefined && alerted) await clearAlert(platform, tenantId, workflowId, "access");
    if (connection === undefined || alerted) continue;
    await raiseAlert(platform, tenantId, { kind: "access", workflowId, message: refusal(connection) });
    stopped.push({ id: workflowId, name });
  }
  return stopped;
}
