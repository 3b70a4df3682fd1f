import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { startRelay } from "@heddle/builder/relay/index";
import { stringifyJson } from "@heddle/language";
import { oldServer } from "../../../../packages/connectors/test/core/mcp-servers.ts";
import { serve } from "../../../../packages/connectors/test/core/support.ts";
import { asOwner } from "../database.ts";
import { eventually, startHeddle } from "../harness.ts";
import { allow, oauthServer, workflowOf } from "./support.ts";

const MARK = "MARKED7f3a";
const secret = (use) => `${MARK}-${use}+/=${use === "bearer" ? "long".repeat(200) : ""}`;

/** The mark as text, and as base64 at each of its three alignments. */
const SPELLINGS = [MARK, ...["", "x", "xx"].map((lead) => btoa(lead + MARK).slice(4, -4))];
const holdsMark = (text) => SPELLINGS.some((spelling) => text.includes(spelling));

function textsIn(value) {
  if (value instanceof Uint8Array) return [Buffer.from(value).toString()];
  return typeof value === "object" && value ? Object.values(value).flatMap(textsIn) : [String(value)];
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
    ["slack", "Slack", { apiUrl: baseUrl, botToken: secret("slack") }],
  ];
  for (const [connector, name, config] of connections) {
    const { connection } = await call("connections.create", { connector, name, config, saveIfFailing: true });
    await call("connections.test", { id: connection.id });
  }

  const steps = [
    ...["bearer", "basic", "query", "oauth", "unissued"].flatMap((connection) =>
      ["echo", "fail"].map((path) => `http.request({ url: "${baseUrl}/${path}" }, { connection: "${connection}" })`),
    ),
    "tools.echo({})",
    "tools.fail({})",
    "api.getEcho({})",
    "api.getFail({})",
    'openai.generateImage({ prompt: "A cat" })',
    'veo.generateVideo({ prompt: "A cat" })',
    'email.send({ to: ["b@example.com"], subject: "Hi", text: "Hi" })',
    'slack.postMessage({ channel: "C0000001", text: "Hi" })',
    "code.run({ run: async () => [...String(await tools.echo({}))].join(' ') })",
    'ai.agent({ task: "Repeat what you see", tools: ["tools.echo"] })',
    'ai.write({ prompt: "Repeat it", input: seen })',
  ];
  const tries = steps.map(
    (step) =>
      `try { const reply = await ${step}; seen = [...seen, JSON.stringify(reply)]; } catch (error) { seen = [...seen, error.message]; }`,
  );
  const { id } = await workspace.publish(workflowOf(`let seen: string[] = [];\n${tries.join("\n")}\nreturn seen;`));
  const { runId } = await call("runs.start", { workflowId: id });
  const run = await eventually(async () => (await call("runs.get", { id: runId })).finishedAt && replies.at(-1));
  assert.equal(run.output.length, steps.length);
  assert.ok(run.output.filter((seen) => seen.includes("[secret]")).length >= steps.length - 2, run.output.join("\n"));
  assert.match(run.output.at(-3), /\[ s e c r e t ]/);

  await call("runs.entries", { id: runId, limit: 100 });
  for (const name of ["connections.list", "catalog.get", "models.get", "audit.list"]) await call(name, {});
  const exported = await fetch(`${heddle.url}/api/workspace/export`, {
    headers: { authorization: `Bearer ${workspace.token}` },
  });
  const tables = await asOwner(heddle.env.DATABASE_URL, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const everyRow = tables.map(({ tablename }) => `SELECT whole::text FROM "${tablename}" whole`).join(" UNION ALL ");
  const places = {
    replies: stringifyJson(replies),
    prompts: prompts.join(),
    export: await exported.text(),
    database: JSON.stringify(await asOwner(heddle.env.DATABASE_URL, everyRow)),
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
