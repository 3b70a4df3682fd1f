import { type Connector, connectors } from "@heddle/connectors";
import type { JsonSchema } from "@heddle/language";
import { z } from "zod";
import { catalogChanged } from "../drift/refresh.ts";
import type { Platform } from "../kernel/platform.ts";
import { defineOperation, type OperationContext } from "../operations/define.ts";
import { done, id, jsonObject, label, stoppedWorkflows, typed } from "../operations/shapes.ts";
import { reexamine } from "./examine.ts";
import { formOf } from "./form.ts";
import { alertStoppedWorkflows } from "./publisher-access.ts";
import { createConnection, deleteConnection, inboundColumns, updateConnection } from "./save.ts";
import { finishSignIn, redirectUrl, startSignIn } from "./sign-in.ts";
import { type ConnectionView, connectionView, listConnections, viewConnection } from "./view.ts";

const MAX_UPLOAD_BYTES = 25 * 1024 * 1024;

const options = {
  usableBy: z.array(id).max(1000).nullish().describe("The members who may use it, besides admins; null is everyone"),
  callsPerMinute: z.int().min(1).max(1_000_000).nullish().describe("Steps beyond this wait their turn"),
  saveIfFailing: z.boolean().optional().describe("Keep it even if its test fails"),
};

const one = z.object({ connection: connectionView });
const saved = one.extend({ authorizeUrl: z.string().nullable().describe("Where to sign in next, if that is needed") });

async function withSignIn(
  { platform, principal }: OperationContext,
  connection: ConnectionView,
): Promise<z.output<typeof saved>> {
  const authorizeUrl =
    connection.status === "needs-sign-in" ? await startSignIn(platform, principal, connection.id) : null;
  return { connection, authorizeUrl };
}

/** The MCP form offers exactly the local servers that the operator has listed. */
function offeredForm(platform: Platform, connector: Connector): JsonSchema {
  const form = formOf(connector);
  if (connector.name !== "mcp") return form;
  const names = Object.keys(platform.settings.mcpCommands);
  const { url, command, ...rest } = form.properties!;
  if (names.length === 0) return { ...form, properties: { url: url!, ...rest }, required: ["url"] };
  return { ...form, properties: { url: url!, command: { ...command, enum: names }, ...rest } };
}

const types = defineOperation({
  name: "connections.types",
  description: "List the systems that can be connected, each with its form.",
  scope: "connections:read",
  method: "GET",
  path: "/connection-types",
  input: z.object({}),
  output: z.object({
    types: z.array(
      z.object({
        connector: z.string(),
        title: z.string(),
        description: z.string(),
        source: z.boolean().describe("Each connection is an app of its own, and needs a name for code"),
        form: typed<JsonSchema>("A JSON Schema for the config"),
      }),
    ),
    redirectUrl: z.string().describe("What to register with an OAuth provider"),
  }),
  handler: async ({ platform }) => ({
    redirectUrl: redirectUrl(platform),
    types: connectors
      .filter((connector) => connector.connection !== "none")
      .map((connector) => ({
        connector: connector.name,
        title: connector.title,
        description: connector.description,
        source: connector.connection === "source",
        form: offeredForm(platform, connector),
      })),
  }),
});

const list = defineOperation({
  name: "connections.list",
  description: "List the workspace's connections. Secrets are never shown.",
  scope: "connections:read",
  method: "GET",
  path: "/connections",
  input: z.object({}),
  output: z.object({ connections: z.array(connectionView) }),
  async handler({ platform, principal, tenantId }) {
    const connections = await listConnections(platform, tenantId);
    if (principal.scopes.includes("connections:write")) return { connections };
    // An address can be a credential in itself.
    return { connections: connections.map((connection) => ({ ...connection, config: {}, inboundUrl: null })) };
  },
});

const create = defineOperation({
  name: "connections.create",
  description: "Connect a system. It is tested with a real call, and saved only if that works.",
  scope: "connections:write",
  method: "POST",
  path: "/connections",
  maxBodyBytes: MAX_UPLOAD_BYTES,
  input: z.object({ connector: id, name: label.optional(), config: jsonObject.default({}), ...options }),
  output: saved,
  audit: (_input, { connection }) => ({ app: connection.app, name: connection.name }),
  handler: async (context, { connector, ...request }) =>
    withSignIn(context, await createConnection(context.platform, context.tenantId, { app: connector, ...request })),
});

const update = defineOperation({
  name: "connections.update",
  description: "Change a connection. A secret that is left blank keeps its value, unless the address changes.",
  scope: "connections:write",
  method: "PATCH",
  path: "/connections/{id}",
  maxBodyBytes: MAX_UPLOAD_BYTES,
  input: z.object({ id, config: jsonObject.optional(), isDefault: z.boolean().optional(), ...options }),
  output: saved.extend({ stopped: stoppedWorkflows }),
  audit: ({ config = {}, isDefault, usableBy }, { connection }) => ({
    name: connection.name,
    fields: Object.keys(config),
    isDefault,
    usableBy,
  }),
  async handler(context, changes) {
    const connection = await updateConnection(context.platform, context.tenantId, changes.id, changes);
    const stopped = await alertStoppedWorkflows(context.platform, context.tenantId);
    return {
      ...(changes.config ? await withSignIn(context, connection) : { connection, authorizeUrl: null }),
      stopped,
    };
  },
});

const test = defineOperation({
  name: "connections.test",
  description: "Make a real call with a connection, and read its schemas again.",
  scope: "connections:write",
  method: "POST",
  path: "/connections/{id}/test",
  input: z.object({ id }),
  output: z.object({ ok: z.boolean(), detail: z.string() }),
  async handler({ platform, tenantId }, input) {
    await viewConnection(platform, tenantId, input.id);
    const { ok, detail = "It is set up, and has no call to test with." } = await reexamine(
      platform,
      tenantId,
      input.id,
      { test: true },
    );
    await catalogChanged(platform, tenantId);
    return { ok, detail };
  },
});

const signIn = defineOperation({
  name: "connections.signIn",
  description: "Begin an OAuth sign-in. Open the address that it gives in a browser.",
  scope: "connections:write",
  method: "POST",
  path: "/connections/{id}/sign-in",
  input: z.object({ id }),
  output: z.object({ authorizeUrl: z.string() }),
  handler: async ({ platform, principal }, input) => ({
    authorizeUrl: await startSignIn(platform, principal, input.id),
  }),
});

const reply = z.string().max(8000);

const finish = defineOperation({
  name: "connections.finishSignIn",
  description: "Finish an OAuth sign-in with the parameters that the service sent back.",
  scope: "connections:write",
  method: "POST",
  path: "/connection-sign-ins",
  input: z.object({ state: id, code: reply.optional(), iss: reply.optional(), error: reply.optional() }),
  output: one,
  audit: (_input, { connection }) => ({ app: connection.app, name: connection.name }),
  handler: async ({ platform, principal, tenantId }, input) => ({
    connection: await viewConnection(platform, tenantId, await finishSignIn(platform, principal, input)),
  }),
});

const rotateInbound = defineOperation({
  name: "connections.rotateInbound",
  description: "Give a connection a new address for incoming events. The old one stops working.",
  scope: "connections:write",
  method: "POST",
  path: "/connections/{id}/rotate-inbound",
  input: z.object({ id }),
  output: one,
  async handler({ platform, tenantId }, input) {
    await platform.db.tenant(tenantId, (tx) =>
      tx.connection.updateMany({ where: { id: input.id }, data: inboundColumns(platform, tenantId) }),
    );
    return { connection: await viewConnection(platform, tenantId, input.id) };
  },
});

const remove = defineOperation({
  name: "connections.delete",
  description: "Remove a connection and its secrets. Published workflows that need it are flagged.",
  scope: "connections:write",
  method: "DELETE",
  path: "/connections/{id}",
  input: z.object({ id }),
  output: done,
  async handler({ platform, tenantId }, input) {
    await deleteConnection(platform, tenantId, input.id);
    return { ok: true as const };
  },
});

export const connectionOperations = [types, list, create, update, test, signIn, finish, rotateInbound, remove];
