import {
  type Connector,
  type Discovery,
  findConnector,
  isBuiltinApp,
  type OAuthSettings,
  sourceNameProblem,
} from "@heddle/connectors";
import type { JsonObject } from "@heddle/language";
import { loadPart } from "../catalog/parts.ts";
import type { Transaction } from "../database/database.ts";
import { catalogChanged, refreshSoon } from "../drift/refresh.ts";
import { hashToken, newId, newToken } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import { notFound, OperationError } from "../operations/error.ts";
import { seal, sealJson, unsealJson } from "../secrets/seal.ts";
import { examine, findingColumns, type Findings, reexamine } from "./examine.ts";
import { connectorNamed } from "./find.ts";
import { editedConfig, parseConfig, sealConfig, unsealConfig } from "./form.ts";
import { openSession } from "./session.ts";
import { oauthSettingsOf } from "./sign-in.ts";
import { requestClientTokens } from "./token-request.ts";
import { sharedTokens } from "./tokens.ts";
import { type ConnectionView, readConnection, viewConnection } from "./view.ts";

const MAX_CONNECTIONS = 200;

type Options = {
  usableBy?: string[] | null;
  callsPerMinute?: number | null;
  /** Keeps a connection whose test fails. */
  saveIfFailing?: boolean;
};

/** `app` is a connector's name. For MCP and OpenAPI, `name` becomes the app's name in code. */
export type NewConnection = Options & { app: string; name?: string; config: JsonObject; demo?: boolean };
export type ConnectionChanges = Options & { config?: JsonObject; isDefault?: boolean };

function optionColumns({ usableBy, callsPerMinute }: Options): object {
  return {
    ...(usableBy !== undefined && { restricted: usableBy !== null, usableBy: usableBy ?? [] }),
    ...(callsPerMinute !== undefined && { callsPerMinute, nextCallAt: null }),
  };
}

export function inboundColumns(platform: Platform, tenantId: string): { inboundToken: string; inboundHash: string } {
  const token = newToken();
  return { inboundToken: seal(platform, tenantId, token), inboundHash: hashToken(token) };
}

type Trial = { connector: Connector; config: JsonObject; oauth: OAuthSettings | undefined; discovery?: Discovery };

/** Tries a configuration before it is saved. One that needs a person to sign in is tried after they have. */
async function tryOut(
  platform: Platform,
  tenantId: string,
  { connector, config, oauth, discovery }: Trial,
  { saveIfFailing, demo }: Options & { demo?: boolean },
): Promise<Findings | undefined> {
  if (oauth?.grant === "authorization_code") return undefined;
  const tokens = oauth && sharedTokens(() => requestClientTokens(platform, oauth));
  const session = await openSession(platform, tenantId, { connector, config, tokens });
  session.discovery = discovery;
  const findings = await examine(session, { test: !demo }).finally(session.retire);
  // A document that imports is of use even while its API cannot be reached.
  if (findings.ok || saveIfFailing || (connector.connection === "source" && findings.discovery)) return findings;
  throw new OperationError("unprocessable", `${connector.title} was not connected. ${findings.detail}`);
}

async function refuseIfTaken(tx: Transaction, app: string, name: string): Promise<void> {
  if (await tx.connection.count({ where: { app, name } })) {
    throw new OperationError("conflict", `There is already a connection called "${name}". Give this one another name.`);
  }
  if ((await tx.connection.count()) >= MAX_CONNECTIONS) {
    throw new OperationError("too_large", `A workspace can have ${MAX_CONNECTIONS} connections. Remove one first.`);
  }
}

function identify(request: NewConnection): { connector: Connector; app: string; name: string } {
  const connector = findConnector(request.app);
  if (!connector || connector.connection === "none") {
    throw new OperationError(
      "invalid_input",
      `"${request.app}" is not something that can be connected. See connections.types.`,
    );
  }
  if (connector.connection !== "source")
    return { connector, app: connector.name, name: request.name ?? connector.title };
  const { name } = request;
  if (!name)
    throw new OperationError(
      "invalid_input",
      `Give it a name, such as "billing". Its steps are then billing.something.`,
    );
  const problem =
    isBuiltinApp(name) || findConnector(name)
      ? `"${name}" is a built-in app. Choose another name.`
      : sourceNameProblem(name);
  if (problem) throw new OperationError("invalid_input", problem);
  return { connector, app: name, name };
}

export async function createConnection(
  platform: Platform,
  tenantId: string,
  request: NewConnection,
): Promise<ConnectionView> {
  const { connector, app, name } = identify(request);
  const config = parseConfig(connector, request.config);
  await platform.db.tenant(tenantId, (tx) => refuseIfTaken(tx, app, name));
  const oauth = await oauthSettingsOf(platform, connector, config);
  const findings = await tryOut(platform, tenantId, { connector, config, oauth }, request);
  const id = newId("con");
  await platform.db.tenant(tenantId, async (tx) =>
    tx.connection.create({
      select: { id: true },
      data: {
        id,
        tenantId,
        app,
        name,
        connector: connector.name,
        demo: request.demo,
        oauth: oauth && sealJson(platform, tenantId, oauth),
        ...sealConfig(platform, tenantId, connector, config),
        ...inboundColumns(platform, tenantId),
        ...optionColumns(request),
        ...(findings ? await findingColumns(tx, tenantId, connector, findings) : { status: "needs-sign-in" }),
      },
    }),
  );
  await catalogChanged(platform, tenantId);
  // The trial's client is closed. This opens the lasting one, which hears the service announce changes.
  if (findings?.ok && connector.refreshMs) void refreshSoon(platform, tenantId, id);
  return viewConnection(platform, tenantId, id);
}

async function reconfigure(
  platform: Platform,
  tenantId: string,
  id: string,
  changes: ConnectionChanges & { config: JsonObject },
): Promise<void> {
  const row = await readConnection(platform, tenantId, id);
  const connector = connectorNamed(row.connector);
  const before = unsealConfig(platform, row);
  const { config, moved } = editedConfig(connector, before, changes.config);
  if (JSON.stringify(parseConfig(connector, before)) === JSON.stringify(config)) return;
  const oauth = await oauthSettingsOf(platform, connector, config);
  // An uploaded document names an address too. With what was known before, its connector refuses one that has changed.
  const discovery = row.discovery && !moved ? await loadPart<Discovery>(platform, tenantId, row.discovery) : undefined;
  const findings = await tryOut(platform, tenantId, { connector, config, oauth, discovery }, changes);
  const earlier = row.oauth && JSON.stringify(unsealJson(platform, tenantId, row.oauth));
  const staysSignedIn = !findings && !moved && row.tokens !== null && earlier === JSON.stringify(oauth);
  await platform.db.tenant(tenantId, async (tx) =>
    tx.connection.updateMany({
      where: { id },
      data: {
        revision: { increment: 1 },
        oauth: oauth ? sealJson(platform, tenantId, oauth) : null,
        signIn: null,
        ...sealConfig(platform, tenantId, connector, config),
        ...(!staysSignedIn && {
          tokens: null,
          tokenRevision: { increment: 1 },
          renewingUntil: null,
          status: "needs-sign-in",
        }),
        ...(findings && (await findingColumns(tx, tenantId, connector, findings))),
      },
    }),
  );
  platform.events.publish(tenantId, { topic: "catalog", type: "connection.closed", data: { id } });
  if (staysSignedIn) await reexamine(platform, tenantId, id, { test: true });
}

export async function updateConnection(
  platform: Platform,
  tenantId: string,
  id: string,
  changes: ConnectionChanges,
): Promise<ConnectionView> {
  if (changes.config) await reconfigure(platform, tenantId, id, { ...changes, config: changes.config });
  await platform.db.tenant(tenantId, async (tx) => {
    const row = await tx.connection.findUnique({ where: { id }, select: { app: true } });
    if (!row) throw notFound("connection");
    if (changes.isDefault) await tx.connection.updateMany({ where: { app: row.app }, data: { isDefault: false } });
    await tx.connection.updateMany({
      where: { id },
      data: { isDefault: changes.isDefault, ...optionColumns(changes) },
    });
  });
  await catalogChanged(platform, tenantId);
  return viewConnection(platform, tenantId, id);
}

export async function deleteConnection(platform: Platform, tenantId: string, id: string): Promise<void> {
  const { count } = await platform.db.tenant(tenantId, (tx) => tx.connection.deleteMany({ where: { id } }));
  if (count === 0) throw notFound("connection");
  platform.events.publish(tenantId, { topic: "catalog", type: "connection.closed", data: { id } });
  await catalogChanged(platform, tenantId);
}
