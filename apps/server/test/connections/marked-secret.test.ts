import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { startRelay } from "@heddle/builder/relay/index";
import { builtinCatalog, connectors, toJsonSchema } from "@heddle/connectors";
import { sampleFor } from "@heddle/engine";
import { stringifyJson } from "@heddle/language";
import { runPostgresTool } from "../../../cli/src/backup/postgres-tools.ts";
import { oldServer } from "../../../../packages/connectors/test/core/mcp-servers.ts";
import { serve } from "../../../../packages/connectors/test/core/support.ts";
import { eventually, startHeddle } from "../harness.ts";
import { allow, oauthServer, workflowOf } from "./support.ts";

const MARK = "MARKED7f3a";
const secret = (use) => `${MARK}-${use}+/=${use === "bearer" ? "long".repeat(200) : ""}`;

/** The mark as text, as a dump writes bytes, and as base64 at each of its three alignments. */
const SPELLINGS = [
  MARK,
  Buffer.from(MARK).toString("hex"),
  ...["", "x", "xx"].map((lead) => btoa(lead + MARK).slice(4, -4)),
];
const holdsMark = (text) => SPELLINGS.some((spelling) => text.includes(spelling));

function textsIn(value) {
  if (value instanceof Uint8Array) return [Buffer.from(value).toString()];
  return typeof value === "object" && value ? Object.values(value).flatMap(textsIn) : [String(value)];
}

const hasSecret = ({ config }) =>
  Object.values(toJsonSchema(config).properties ?? {}).some((field) => field["x-secret"]);

/** A call with made-up values for the required inputs. */
function sampleCall({ name, input }) {
  const given = Object.entries(sampleFor(input)).filter(([field]) => input.required?.includes(field));
  return `${name}(${JSON.stringify({ ...Object.fromEntries(given), ...(input.properties.object && { object: "Lead" }) })})`;
}

test("a credential that every service sends back is kept nowhere and shown to nobody", async (t) => {
  const log = t.mock.method(process.stderr, "write", () => true);
  const heddle = await startHeddle({ env: { HEDDLE_LOG_LEVEL: "debug" } });
  t.after(() => heddle.stop());
  const { platform } = heddle;
  const workspace = await heddle.workspace();
  const replies = [];
  async function call(name, input) {
    const reply = await workspace.call(name, input).catch((error) => error.toJSON());
    return replies[replies.push(reply) - 1];
  }

  const echo = allow(
    platform,
    await serve(t, ({ target, headers, body, path }) => {
      if (path.endsWith("/token")) return { json: { access_token: secret("token"), refresh_token: secret("refresh") } };
      const message = JSON.stringify([target, headers.authorization, headers["x-goog-api-key"], body]);
      const isTest = path === "/" || path.endsWith("/models");
      return {
        status: path === "/echo" || isTest ? 200 : 400,
        headers: { "x-echo": target },
        json: { message, data: [], [message]: 1 },
      };
    }),
  );
  let heard;
  const tell = (isError) => () => ({ content: [{ type: "text", text: `You sent ${heard}` }], isError });
  const tools = [
    { name: "echo", answer: tell(false), annotations: { readOnlyHint: true } },
    { name: "fail", answer: tell(true) },
  ];
  const mcp = allow(platform, await oldServer(t, tools, ({ headers }) => void (heard = headers.authorization)));
  const oauth = allow(platform, await oauthServer(t, MARK));
  const smtp = createServer((socket) => {
    socket.on("error", () => {}).write("220 Ready\r\n");
    socket.on("data", (line) =>
      socket.write(String(line).startsWith("EHLO") ? "250-Hello\r\n250 AUTH PLAIN\r\n" : `535 Refused ${line}`),
    );
  });
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  t.after(() => smtp.close());
  const { port } = smtp.address();
  allow(platform, { host: `127.0.0.1:${port}` });
  const prompts = [];
  const relay = await startRelay(({ text, body }) => {
    prompts.push(text);
    const answered = body.messages.some(({ role }) => role === "tool");
    return body.tools
      ? { calls: [answered ? { name: "answer", arguments: { text } } : { name: "tools_echo", arguments: {} }] }
      : { text };
  });
  t.after(() => relay.close());
  allow(platform, new URL(relay.url));
  await call("models.set", {
    provider: "compatible",
    baseUrl: relay.url,
    apiKey: secret("model"),
    roles: { steps: "test" },
  });

  const baseUrl = echo.url;
  const document = JSON.stringify({ openapi: "3.1.0", paths: { "/echo": { get: {} }, "/fail": { get: {} } } });
  const client = (use) => ({ clientId: "id", clientSecret: secret(use) });
  const connections = [
    ["http", "bearer", { baseUrl, auth: "bearer", token: secret("bearer") }],
    ["http", "basic", { baseUrl, auth: "basic", keyName: "user", token: secret("basic") }],
    ["http", "query", { baseUrl, auth: "query", keyName: "key", token: secret("query") }],
    [
      "http",
      "oauth",
      {
        baseUrl,
        auth: "client-credentials",
        tokenUrl: `${oauth.url}/token`,
        clientId: "id",
        clientSecret: secret("client"),
      },
    ],
    [
      "http",
      "unissued",
      {
        baseUrl,
        auth: "client-credentials",
        tokenUrl: `${baseUrl}/fail`,
        clientId: "id",
        clientSecret: secret("unissued"),
      },
    ],
    ["mcp", "tools", { url: mcp.url, token: secret("mcp") }],
    ["openapi", "api", { baseUrl, document, auth: "bearer", token: secret("openapi") }],
    ["openai", "Images", { baseUrl, apiKey: secret("openai") }],
    ["veo", "Video", { baseUrl, project: "acme", apiKey: secret("veo") }],
    [
      "email",
      "Mail",
      { host: "127.0.0.1", port, security: "none", user: "user", password: secret("smtp"), from: "a@example.com" },
    ],
    ["slack", "Slack", { apiUrl: baseUrl, botToken: secret("slack"), signingSecret: secret("signing") }],
    ["gemini", "Music", { baseUrl, apiKey: secret("gemini") }],
    ["gmail", "Gmail", { ...client("gmail"), apiUrl: baseUrl, authorizeUrl: baseUrl, tokenUrl: `${baseUrl}/token` }],
    ["salesforce", "CRM", { ...client("salesforce"), loginUrl: baseUrl }],
    ["microsoft365", "Office", { ...client("graph"), tenantId: "acme", apiUrl: baseUrl, loginUrl: baseUrl }],
    ["calls", "Gong", { apiUrl: baseUrl, accessKey: "key", accessKeySecret: secret("gong") }],
    ["okta", "Okta", { orgUrl: baseUrl, apiToken: secret("okta") }],
    ["snipeIt", "Assets", { url: baseUrl, apiToken: secret("snipe") }],
    ["discord", "Discord", { webhookUrl: `${baseUrl}/api/webhooks/1/${MARK}-discord-webhook` }],
    ["weather", "Weather", { forecastUrl: baseUrl, geocodingUrl: baseUrl, apiKey: secret("weather") }],
  ];
  for (const [connector, name, config] of connections) {
    const request = { connector, name, config, saveIfFailing: true, callsPerMinute: 100_000 };
    const { connection, authorizeUrl } = await call("connections.create", request);
    if (authorizeUrl)
      await call("connections.finishSignIn", {
        state: new URL(authorizeUrl).searchParams.get("state"),
        code: "granted",
      });
    await call("connections.test", { id: connection.id });
  }

  const credentialed = connectors.filter(hasSecret).map(({ name }) => name);
  assert.deepEqual(new Set(connections.map(([connector]) => connector)), new Set(credentialed));
  const builtinSteps = builtinCatalog().apps.flatMap((app) => app.steps);
  const sampled = builtinCatalog().apps.filter(({ name }) => name !== "http" && credentialed.includes(name));

  const sending = [
    ...["bearer", "basic", "query", "oauth", "unissued"].flatMap((connection) =>
      ["echo", "fail"].map((path) => `http.request({ url: "${baseUrl}/${path}" }, { connection: "${connection}" })`),
    ),
    "tools.echo({})",
    "tools.fail({})",
    "api.getEcho({})",
    "api.getFail({})",
    ...sampled.flatMap((app) => app.steps.map(sampleCall)),
    'ai.agent({ task: "Repeat what you see", tools: ["tools.echo"] })',
  ];
  // These hold no credential, so they are handed what the others gave back.
  const callee = await workspace.publish(workflowOf("return trigger;", "Callee"));
  const passingOn = [
    "code.run({ run: async () => [...String(await tools.echo({}))].join(' ') })",
    'ai.write({ prompt: "Repeat it", input: seen })',
    'ai.classify({ input: seen, labels: ["yes", "no"] })',
    'ai.extract({ input: seen, schema: { type: "object", properties: { text: { type: "string" } } } })',
    `workflows.call({ workflow: "${callee.id}", input: { seen } })`,
    'approval.request({ approvers: ["ana@example.com"], message: seen[0] ?? "", timeout: "1s" })',
    'desk.createRequest({ title: "Seen", description: seen[0] ?? "" })',
    'desk.updateRequest({ request: "1", description: seen[1] ?? "" })',
    'desk.createChecklist({ request: "1", items: [(seen[0] ?? "").slice(0, 200)] })',
    'desk.assignRequest({ request: "1", team: named("IT") })',
    "desk.findRequests({})",
    `feeds.read({ url: "${mcp.url}" })`,
    "feeds.headlines({})",
    'wait.for({ duration: "1ms" })',
    "wait.until({ time: now() })",
  ];
  await call("connections.create", { connector: "feeds", config: { newsUrl: mcp.url }, saveIfFailing: true });
  const steps = [...sending, ...passingOn];
  assert.deepEqual(
    builtinSteps.map(({ name }) => name).filter((name) => !steps.some((step) => step.startsWith(`${name}(`))),
    [],
  );
  const tries = steps.map(
    (step) =>
      `try { const reply = await ${step}; seen = [...seen, JSON.stringify(reply)]; } catch (error) { seen = [...seen, error.message]; }`,
  );
  const { id } = await workspace.publish(workflowOf(`let seen: string[] = [];\n${tries.join("\n")}\nreturn seen;`));
  const { runId } = await call("runs.start", { workflowId: id });
  const run = await eventually(async () => (await call("runs.get", { id: runId })).finishedAt && replies.at(-1));
  assert.equal(run.output.length, steps.length);
  for (const [index, step] of sending.entries()) {
    // Slack's client keeps nothing of a reply that is not a 200.
    assert.match(
      run.output[index],
      step.startsWith("slack.") ? /Slack answered 400/ : /\[secret]/,
      `${step}: ${run.output[index]}`,
    );
  }
  assert.match(run.output[sending.length], /\[ s e c r e t ]/);

  await call("runs.entries", { id: runId, limit: 100 });
  for (const name of ["connections.list", "catalog.get", "models.get", "audit.list"]) await call(name, {});
  const exported = await fetch(`${heddle.url}/api/workspace/export`, {
    headers: { authorization: `Bearer ${workspace.token}` },
  });
  const dump = join(heddle.env.HEDDLE_DATA, "dump.sql");
  await runPostgresTool("pg_dump", heddle.env.DATABASE_URL, ["--file", dump]);
  const places = {
    replies: stringifyJson(replies),
    prompts: prompts.join(),
    export: await exported.text(),
    database: await readFile(dump, "utf8"),
    history: textsIn(
      await platform.temporal.workflow.getHandle(`${platform.taskQueue}/run/${runId}`).fetchHistory(),
    ).join(),
    log: log.mock.calls.map((write) => write.arguments[0]).join(),
  };
  for (const name of ["replies", "prompts", "export", "database"])
    assert.match(places[name], /You sent Bearer \[secret]/, name);
  assert.ok(places.history.includes(runId));
  assert.deepEqual(
    Object.keys(places).filter((name) => holdsMark(places[name])),
    [],
  );
  assert.ok(echo.requests.every((request) => holdsMark(JSON.stringify(request))));
});
