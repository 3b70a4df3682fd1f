import type { Diagnostic } from "@heddle/language";
import { parseJson, stringifyJson } from "@heddle/language/values/json";
import type { Principal } from "../access/principal.ts";
import { clearAlert, raiseAlert } from "../alerts/raise.ts";
import type { NameDiagnostic } from "../catalog/resolve-names.ts";
import { closedTo, isAmong } from "../connections/access.ts";
import type { Platform } from "../kernel/platform.ts";

export type DriftFlag = { workflowId: string; version: number; diagnostics: Diagnostic[]; since: string };

/** A flag speaks of one version, so publishing another lifts it. It suggests no names from a connection closed to the reader. */
export async function listFlags(platform: Platform, reader: Principal, workflowId?: string): Promise<DriftFlag[]> {
  const closed = await closedTo(platform, reader);
  const shown = ({ askedOf, ...diagnostic }: NameDiagnostic): Diagnostic =>
    askedOf && isAmong(closed, askedOf.app, askedOf.name) ? { ...diagnostic, suggestions: [] } : diagnostic;
  const { rows } = await platform.db.tenantSql(reader.tenantId, (client) =>
    client.query<{ workflow_id: string; version: number; diagnostics: string; since: Date }>(
      `SELECT workflow_id, version, diagnostics, since FROM drift_flag JOIN workflow ON id = workflow_id
       WHERE version = published_version AND status <> 'archived' AND id = coalesce($1, id) ORDER BY since`,
      [workflowId ?? null],
    ),
  );
  return rows.map((row) => ({
    workflowId: row.workflow_id,
    version: row.version,
    diagnostics: (parseJson(row.diagnostics) as NameDiagnostic[]).map(shown),
    since: row.since.toISOString(),
  }));
}

/** Records what is wrong with a version, and tells its owner when that is news. */
export async function setFlag(
  platform: Platform,
  tenantId: string,
  workflowId: string,
  version: number,
  diagnostics: Diagnostic[],
): Promise<void> {
  const [first] = diagnostics;
  const { rowCount } = await platform.db.tenantSql(tenantId, (client) =>
    first
      ? client.query(
          `INSERT INTO drift_flag (workflow_id, tenant_id, version, diagnostics) SELECT id, tenant_id, $2, $3 FROM workflow WHERE id = $1
           ON CONFLICT (workflow_id) DO UPDATE SET version = $2, diagnostics = $3, since = now()
           WHERE (drift_flag.version, drift_flag.diagnostics) <> ($2, $3)`,
          [workflowId, version, stringifyJson(diagnostics)],
        )
      : client.query("DELETE FROM drift_flag WHERE workflow_id = $1", [workflowId]),
  );
  if (!rowCount) return;
  if (first) {
    const others =
      diagnostics.length > 1
        ? ` There ${diagnostics.length === 2 ? "is 1 more problem" : `are ${diagnostics.length - 1} more problems`}.`
        : "";
    await raiseAlert(platform, tenantId, {
      kind: "drift",
      workflowId,
      message: `A connected system has changed. ${first.message}${others}`,
    });
  } else await clearAlert(platform, tenantId, workflowId, "drift");
  for (const topic of ["workflows", `workflow:${workflowId}`])
    platform.events.publish(tenantId, { topic, type: "drift", data: { workflowId } });
}
