import { type Discovery, findConnector } from "@heddle/connectors";
import type { JsonObject } from "@heddle/language";
import { z } from "zod";
import { loadPart } from "../catalog/parts.ts";
import type { Connection } from "../generated/client.ts";
import type { Platform } from "../kernel/platform.ts";
import { notFound } from "../operations/error.ts";
import { id, isoTime, jsonObject } from "../operations/shapes.ts";
import { unseal, unsealJson } from "../secrets/seal.ts";

export const connectionView = z.object({
  id,
  app: z.string(),
  connector: z.string(),
  name: z.string(),
  status: z.enum(["ready", "needs-sign-in", "failing"]),
  detail: z.string().nullable().describe("What the last test reached, or why it failed"),
  isDefault: z.boolean(),
  demo: z.boolean(),
  config: jsonObject.describe("The form's values without its secrets. Empty unless you may change connections"),
  stored: z.array(z.string()).describe("The secret fields that have a value"),
  oauth: z.boolean(),
  inboundUrl: z.string().nullable().describe("Where the service sends its events"),
  usableBy: z.array(z.string()).nullable().describe("The members who may use it, besides admins; null is everyone"),
  callsPerMinute: z.number().nullable(),
  steps: z.number(),
  skipped: z.array(z.object({ name: z.string(), reason: z.string() })),
  createdAt: isoTime,
  checkedAt: isoTime.nullable(),
});

export type ConnectionView = z.output<typeof connectionView>;

async function toView(
  platform: Platform,
  row: Omit<Connection, "secrets">,
  isDefault: boolean,
): Promise<ConnectionView> {
  const { tenantId } = row;
  const connector = findConnector(row.connector);
  const discovery = row.discovery ? await loadPart<Discovery>(platform, tenantId, row.discovery) : {};
  const inbound = connector?.receive && unseal(platform, tenantId, row.inboundToken);
  return {
    id: row.id,
    app: row.app,
    connector: row.connector,
    name: row.name,
    status: row.status as ConnectionView["status"],
    detail: row.detail,
    isDefault,
    demo: row.demo,
    config: unsealJson<JsonObject>(platform, tenantId, row.config),
    stored: row.secretNames,
    oauth: row.oauth !== null,
    inboundUrl: inbound ? `${platform.settings.publicUrl}/hooks/in/${inbound}` : null,
    usableBy: row.restricted ? row.usableBy : null,
    callsPerMinute: row.callsPerMinute,
    steps: (connector?.steps.length ?? 0) + (discovery.steps?.length ?? 0),
    skipped: discovery.skipped ?? [],
    createdAt: row.createdAt.toISOString(),
    checkedAt: row.checkedAt?.toISOString() ?? null,
  };
}

function listRows(platform: Platform, tenantId: string): Promise<Omit<Connection, "secrets">[]> {
  return platform.db.tenant(tenantId, (tx) =>
    tx.connection.findMany({
      omit: { secrets: true },
      orderBy: [{ app: "asc" }, { isDefault: "desc" }, { demo: "asc" }, { createdAt: "asc" }, { id: "asc" }],
    }),
  );
}

export async function listConnections(platform: Platform, tenantId: string): Promise<ConnectionView[]> {
  const rows = await listRows(platform, tenantId);
  return Promise.all(rows.map((row, index) => toView(platform, row, rows[index - 1]?.app !== row.app)));
}

export async function viewConnection(
  platform: Platform,
  tenantId: string,
  connectionId: string,
): Promise<ConnectionView> {
  const rows = await listRows(platform, tenantId);
  const index = rows.findIndex((row) => row.id === connectionId);
  if (index < 0) throw notFound("connection");
  return toView(platform, rows[index]!, rows[index - 1]?.app !== rows[index]!.app);
}

export async function readConnection(platform: Platform, tenantId: string, connectionId: string): Promise<Connection> {
  const row = await platform.db.tenant(tenantId, (tx) => tx.connection.findUnique({ where: { id: connectionId } }));
  if (!row) throw notFound("connection");
  return row;
}
