import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { validateValue } from "@heddle/language";
import { appFromSource } from "../../src/index.ts";
import { newServer, oldServer } from "./mcp-servers.ts";
import { connect, serve } from "./support.ts";

const text = (value) => ({ content: [{ type: "text", text: value }] });

const TOOLS = [
  { name: "ping", inputSchema: { type: "object", additionalProperties: false }, annotations: { readOnlyHint: true } },
  {
    name: "add_note",
    inputSchema: { type: "object", properties: { note: { anyOf: [{ type: "string" }, { type: "null" }] } } },
  },
  {
    name: "count",
    outputSchema: { type: "object", properties: { total: { type: "integer" } }, required: ["total"] },
    answer: ({ total }) => ({ content: [], structuredContent: { total } }),
  },
  { name: "as_json", answer: () => text('{"id":9007199254740993}') },
  { name: "broken", answer: () => ({ ...text("Disk full"), isError: true }) },
];

for (const [era, start] of [
  ["2025", oldServer],
  ["2026", newServer],
]) {
  test(`calls tools and hears of new ones, in the ${era} protocol`, async (t) => {
    const server = await start(t, TOOLS);
    const changed = Promise.withResolvers();
    const mcp = await connect(t, "mcp", { url: server.url, token: "t0ken" }, [server], { changed: changed.resolve });
    const { steps } = await mcp.discover();
    assert.deepEqual(
      steps.slice(0, 2).map(({ name, effect }) => [name, effect]),
      [
        ["ping", "read"],
        ["addNote", "write"],
      ],
    );

    assert.equal(await mcp.run("ping"), "done");
    for (const input of [{}, { note: null }]) {
      assert.deepEqual(validateValue(steps[1].input, input), []);
      await mcp.run("addNote", input);
    }
    assert.deepEqual(
      server.calls.map((call) => call.arguments),
      [{}, {}, { note: null }],
    );

    assert.deepEqual(await mcp.run("count", { total: 3 }), { total: 3 });
    assert.deepEqual(await mcp.run("asJson"), { id: 9007199254740993n });
    await assert.rejects(mcp.run("count", { total: "three" }), { message: /its own schema does not allow/ });
    await assert.rejects(mcp.run("broken"), { outcome: "refused", message: /Disk full/ });
    assert.ok(server.requests.every(({ headers }) => headers.authorization === "Bearer t0ken"));

    await server.announce();
    await changed.promise;
  });
}

test("opens a new session after the server restarts, and calls the tool once", async (t) => {
  let refusal;
  const server = await oldServer(t, TOOLS, () => refusal);
  const mcp = await connect(t, "mcp", { url: server.url }, [server]);
  await mcp.discover();
  server.forgetSessions();
  await Promise.all([mcp.run("addNote"), mcp.run("addNote")]);
  assert.equal(server.calls.length, 2);
  refusal = { status: 429, headers: { "retry-after": "3" }, json: {} };
  await assert.rejects(mcp.run("addNote"), { outcome: "not-applied", retryAfterMs: 3000 });
  refusal = { status: 500, json: {} };
  await assert.rejects(mcp.run("addNote"), { outcome: "unknown" });
  refusal = { status: 401, json: {} };
  await assert.rejects((await connect(t, "mcp", { url: server.url }, [server])).test(), { unauthorized: true });
});

test("bears with a hand-made server: pages, sloppy tools and big integers", async (t) => {
  let endless = false;
  const server = await serve(t, ({ body }) => {
    const { id, method, params } = JSON.parse(body || "{}");
    const result = (json) => ({ text: `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${json}}` });
    if (method === "initialize")
      return result(
        '{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"x","version":"1"}}',
      );
    if (method === "tools/call")
      return result(
        `{"content":[],"structuredContent":{"id":${/"id":(\d{16})/.exec(body)[1]},"text":"a:9007199254740993,"}}`,
      );
    if (method !== "tools/list") return { status: id === undefined && body ? 202 : 405, text: "" };
    if (endless || !params.cursor)
      return result('{"tools":[{"name":"echo"},{"description":"nameless"}],"nextCursor":"two"}');
    return result(
      '{"tools":[{"name":"other","inputSchema":{"properties":{"n":{"type":"int","required":true}}}}],"nextCursor":""}',
    );
  });
  const mcp = await connect(t, "mcp", { url: server.url }, [server]);
  const { steps, skipped } = await mcp.discover();
  assert.deepEqual(steps[1].input, { type: "object", properties: { n: { type: "integer" } }, required: ["n"] });
  assert.equal(skipped.length, 1);
  assert.deepEqual(await mcp.run("echo", { id: 9007199254740993n }), {
    id: 9007199254740993n,
    text: "a:9007199254740993,",
  });
  endless = true;
  await assert.rejects(mcp.discover(), { message: /cursor "two" twice/ });
});

for (const kind of ["crashes at an unknown method", "has the transport of 2024"]) {
  test(`calls a server that ${kind}, wants a key, declares no tools and writes nulls`, async (t) => {
    const results = {
      initialize: { protocolVersion: "2024-11-05", capabilities: {}, serverInfo: { name: "x", version: "1" } },
      "tools/list": { tools: [{ name: "rows" }, { name: "spent" }] },
      rows: {
        content: ['{"id":1}', '{"id":2}'].map((text) => ({ type: "text", text, annotations: null })),
        structuredContent: null,
      },
      spent: { isError: true, structuredContent: { error: "Out of credit" } },
    };
    const streams = [];
    const server = await serve(t, ({ method: verb, path, headers, body, query }, response) => {
      if (headers["x-api-key"] !== "k3y" || headers.authorization) return { status: 401, json: {} };
      if (kind.includes("2024") && verb === "GET") {
        response.writeHead(200, { "content-type": "text/event-stream" });
        return void response.write(`event: endpoint\ndata: /messages?to=${streams.push(response) - 1}\n\n`);
      }
      if (verb === "GET" || (kind.includes("2024") && path === "/")) return { status: 405, text: "" };
      const { id, method, params } = JSON.parse(body);
      const json = { jsonrpc: "2.0", id, result: results[params?.name ?? method] };
      if (id !== undefined && path === "/") return json.result ? { json } : { status: 500, text: "KeyError" };
      if (id !== undefined) streams[query.get("to")].write(`data: ${JSON.stringify(json)}\n\n`);
      return { status: 202, text: "" };
    });
    const mcp = await connect(t, "mcp", { url: server.url, token: "k3y", tokenHeader: "X-API-Key" }, [server]);
    await mcp.discover();
    assert.deepEqual(await Promise.all([mcp.run("rows"), mcp.run("rows")]), Array(2).fill([{ id: 1 }, { id: 2 }]));
    await assert.rejects(mcp.run("spent"), { outcome: "refused", message: /Out of credit/ });
  });
}

test("runs the local servers that the operator lists, and no other command", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "heddle-mcp-"));
  t.after(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "q1.csv"), "");
  const script = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-filesystem/dist/index.js"));
  const host = { localCommands: { files: { command: process.execPath, args: [script, folder] } } };
  const files = await connect(t, "mcp", { command: "files" }, [], { host });
  assert.equal((await files.discover()).steps.find((step) => step.name === "listDirectory").effect, "read");
  assert.deepEqual(await files.run("listDirectory", { path: folder }), { content: "[FILE] q1.csv" });
  for (const command of ["node", "constructor"]) {
    await assert.rejects((await connect(t, "mcp", { command }, [], { host })).test(), {
      message: /no local MCP server called/,
    });
  }
});

test("reads a saved tool list, with names that do not depend on its order", () => {
  const tree = {
    type: "object",
    properties: { children: { type: "array", items: { $ref: "#" } }, size: { $ref: "#/definitions/size" } },
    definitions: { size: { type: "integer" } },
  };
  const tools = ["get_user", "getUser", "chat.post-message", "LIST_ALL", "URLFetch", "2fa"].map((name) => ({
    name,
    description: name,
    inputSchema: tree,
  }));
  const named = (list) =>
    Object.fromEntries(
      appFromSource("crm", JSON.stringify({ result: { tools: list } })).steps.map((step) => [
        step.description,
        step.name,
      ]),
    );
  assert.deepEqual(Object.values(named(tools)), [
    "crm.getUser2",
    "crm.getUser",
    "crm.chatPostMessage",
    "crm.listAll",
    "crm.urlFetch",
    "crm._2fa",
  ]);
  assert.deepEqual(named(tools.toReversed()), named(tools));
  const { input } = appFromSource("crm", `\uFEFF${JSON.stringify({ tools })}`).steps[0];
  assert.deepEqual(
    validateValue(input, { children: [{ children: [{ size: "big" }] }] }).map(({ path }) => path),
    ["children.0.children.0.size"],
  );
});
