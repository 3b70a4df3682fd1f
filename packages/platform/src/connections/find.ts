import { type Connector, findConnector, StepError } from "@heddle/connectors";
import { type Catalog, findApp } from "@heddle/language";
import { hashToken } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";

/** The order of an app's connections: the first is the one that a step gets unless it names another. */
export const DEFAULT_FIRST = "is_default DESC, demo, created_at, id";

/** `openOnly` passes over connections that only some members may use. */
export type ConnectionTarget = { app: string; connection?: string; openOnly?: boolean } | { connectionId: string };

/** What is read before every use, so that a change or a deletion holds at once in every process. */
export type ConnectionHead = {
  id: string;
  name: string;
  connector: string;
  revision: number;
  restricted: boolean;
  discovery: string | null;
  callsPerMinute: number | null;
};

const HEAD = `SELECT id, name, connector, revision, restricted, discovery, calls_per_minute AS "callsPerMinute" FROM connection`;

export function connectorNamed(name: string): Connector {
  const connector = findConnector(name);
  if (!connector) throw new StepError("refused", `This version of Heddle has no connector called ${name}.`);
  return connector;
}

/**
 * The connection that a step, trigger or lookup uses: the one that it names, or else the default in this catalog.
 * A published version has its own catalog, so a new default never redirects it to another system.
 */
export function connectionIn(catalog: Catalog, entry: string, named?: string): string | undefined {
  const app = named === undefined ? findApp(catalog, entry) : undefined;
  return app?.connections?.length && !findConnector(app.connector)?.unconnected ? app.connections[0] : named;
}

async function readHead(
  platform: Platform,
  tenantId: string,
  target: ConnectionTarget,
): Promise<ConnectionHead | undefined> {
  const query =
    "connectionId" in target
      ? { name: "connection-by-id", text: `${HEAD} WHERE id = $1`, values: [target.connectionId] }
      : {
          name: "connection-by-app",
          text: `${HEAD} WHERE app = $1 AND name = coalesce($2, name) AND NOT (restricted AND $3) ORDER BY ${DEFAULT_FIRST} LIMIT 1`,
          values: [target.app, target.connection ?? null, target.openOnly ?? false],
        };
  return (await platform.db.tenantSql(tenantId, (client) => client.query<ConnectionHead>(query))).rows[0];
}

/** The connection to use, or just the connector when it works without one. */
export async function findConnection(
  platform: Platform,
  tenantId: string,
  target: ConnectionTarget,
): Promise<{ connector: Connector; head?: ConnectionHead }> {
  const builtin = "app" in target && target.connection === undefined ? findConnector(target.app) : undefined;
  if (builtin && (builtin.connection === "none" || builtin.unconnected)) return { connector: builtin };
  const head = await readHead(platform, tenantId, target);
  if (head) return { connector: connectorNamed(head.connector), head };
  if (builtin?.connection === "optional") return { connector: builtin };
  if (!("app" in target)) throw new StepError("refused", "That connection has been removed.");
  const title = findConnector(target.app)?.title ?? target.app;
  if (target.openOnly && (await readHead(platform, tenantId, { app: target.app }))) {
    throw new StepError("refused", `${title} was connected after this workflow was published. Publish it again.`);
  }
  const problem =
    target.connection === undefined
      ? `${title} is not connected`
      : `${title} has no connection called "${target.connection}"`;
  throw new StepError("refused", `${problem}. An admin can connect it in Settings, under Connections.`);
}

export type InboundTarget = { tenantId: string; connectionId: string; app: string; name: string };

export async function findInbound(platform: Platform, token: string): Promise<InboundTarget | null> {
  const { rows } = await platform.db.systemPool.query<InboundTarget>({
    name: "connection-inbound",
    text: `SELECT tenant_id AS "tenantId", id AS "connectionId", app, name FROM connection WHERE inbound_hash = $1`,
    values: [hashToken(token)],
  });
  return rows[0] ?? null;
}
