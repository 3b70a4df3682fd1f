import { randomUUID } from "node:crypto";
import { after } from "node:test";
import { builtinCatalog, type StepContext } from "@heddle/connectors";
import { connectionsOf, modelKey, startLocalDemo } from "@heddle/demo";
import { reconcileStep, runStep, withClient } from "@heddle/platform/connections/index";
import { newServer } from "../../../../../packages/connectors/test/core/mcp-servers.ts";
import { serve } from "../../../../../packages/connectors/test/core/support.ts";
import { startHeddle } from "../../harness.ts";
import { workflowSource } from "../support.ts";
import { startProxy, startSmtpProxy } from "./proxy.ts";

const portOf = (host: string) => Number(host.split(":")[1]);

const demo = await startLocalDemo();
const mcp = await newServer({ after }, [
  { name: "note", inputSchema: { type: "object", properties: { text: { type: "string" } } } },
]);

/** A plain API with OAuth, for the connectors that the demo company has no stand-in for. */
const plain = await serve({ after }, ({ path, query, body }) => {
  if (path === "/api/token")
    return { json: { access_token: randomUUID(), refresh_token: randomUUID(), expires_in: 3600 } };
  if (path === "/api/rows")
    return { json: query.has("cursor") ? { items: [3], next: "" } : { items: [1, 2], next: "page-2" } };
  return { json: { id: "1", email: "ana@example.com", received: body } };
});

export const proxy = await startProxy((path) =>
  portOf((path.startsWith("/api/") ? plain : path === "/mcp" ? mcp : { host: demo.hosts[0] }).host),
);
export const smtpProxy = await startSmtpProxy(portOf(demo.hosts[1]!));
export const origin = `http://${proxy.host}`;
export const { company } = demo;

const heddle = await startHeddle({ env: { HEDDLE_ALLOW_HOSTS: `${proxy.host},127.0.0.1:${smtpProxy.port}` } });
after(async () => {
  await heddle.stop();
  proxy.close();
  smtpProxy.close();
  await demo.close();
});
const workspace = await heddle.workspace();
const { call, tenantId } = workspace;

const client = { clientId: "heddle", clientSecret: "not-a-real-secret", tokenUrl: `${origin}/api/token` };
const document = JSON.stringify({
  openapi: "3.0.3",
  info: { title: "Notes", version: "1" },
  servers: [{ url: `${origin}/api` }],
  paths: {
    "/notes/{title}": {
      post: {
        operationId: "add",
        parameters: [{ name: "title", in: "path", required: true, schema: { type: "string" } }],
        responses: {
          200: { description: "The note", content: { "application/json": { schema: { type: "object" } } } },
        },
      },
    },
  },
});

for (const { app, name, config } of [
  ...connectionsOf(company, origin, { host: "127.0.0.1", port: smtpProxy.port }),
  { app: "http", name: "API", config: { baseUrl: `${origin}/api/`, auth: "client-credentials", ...client } },
  { app: "openapi", name: "notes", config: { document, auth: "client-credentials", ...client } },
  { app: "mcp", name: "tools", config: { url: `${origin}/mcp`, token: "a-bearer-token" } },
  {
    app: "gmail",
    name: "Gmail",
    config: { apiUrl: `${origin}/api`, authorizeUrl: `${origin}/api/authorize`, ...client },
  },
]) {
  // Connecting makes each connector's test call, so those are checked too.
  const { authorizeUrl } = await call("connections.create", { connector: app, name, config, callsPerMinute: 100_000 });
  if (authorizeUrl)
    await call("connections.finishSignIn", {
      state: new URL(authorizeUrl).searchParams.get("state")!,
      code: "granted",
    });
}
await call("models.set", {
  provider: "compatible",
  baseUrl: `${origin}/${company.id}/ai/v1`,
  apiKey: modelKey(company),
  roles: { steps: "stand-in" },
});

export function newAttempt(signal = AbortSignal.timeout(30_000)): StepContext {
  return {
    signal,
    idempotencyKey: randomUUID(),
    startedAt: Date.now(),
    progress: undefined,
    catalog: builtinCatalog(),
    call: () => Promise.reject(new Error("No step calls another here")),
    remember: (_key, compute) => compute(),
  };
}

export type Call = { step: string; input: object; connection?: string };

export const run = (given: Call, attempt = newAttempt()) => runStep(heddle.platform, tenantId, given, attempt);
export const reconcile = (given: Call, attempt: StepContext) =>
  reconcileStep(heddle.platform, tenantId, given, attempt);
export const using = (app: string, work: Parameters<typeof withClient>[3]) =>
  withClient(heddle.platform, tenantId, { app }, work);

/** Runs statements as a published workflow whose `trigger.text` is the given text, so the engine's escaping is in play. */
export async function runWorkflow(body: string, text: string) {
  const input = '{ type: "object", properties: { text: { type: "string" } }, required: ["text"] }';
  const { id } = await workspace.publish(workflowSource(`triggers.manual({ input: ${input} })`, body));
  const { error, output } = await call("runs.start", { workflowId: id, input: { text }, wait: true });
  if (error) throw new Error(error.message);
  return output;
}

export const lookUp = (app: string, name: string) => () =>
  using(app, (client, { lookups }) =>
    lookups!.find((lookup) => lookup.name === name)!.search(client, "", AbortSignal.timeout(30_000)),
  );

/** The latest request that matches. */
export const sent = (match: RegExp) => proxy.seen.findLast(({ line }) => match.test(line))!;
