import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { type Heddle, startHeddle, type Workspace } from "../harness.ts";
import { PASSWORD, visitor } from "../visitor.ts";
import { proxyWithKey } from "./with-key.ts";

const info = { name: "test", version: "1" };
let heddle: Heddle;
let team: Workspace;
let address: URL;
let client: Client;

before(async () => {
  heddle = await startHeddle({ roles: ["web"] });
  team = await heddle.workspace();
  await team.call("demo.enable");
  address = new URL("/mcp", heddle.url);
  client = new Client(info, { versionNegotiation: { mode: "auto" } });
  await client.connect(new StreamableHTTPClientTransport(address, withKey()));
});
after(async () => {
  await client.close();
  await heddle.stop();
});

const withKey = () => ({ requestInit: { headers: { authorization: `Bearer ${team.token}` } } });

async function text(name: string, input: Record<string, unknown> = {}) {
  return ((await client.callTool({ name, arguments: input })).content[0] as { text: string }).text;
}

const use = async (name: string, input?: Record<string, unknown>) => JSON.parse(await text(name, input));

test("both protocol eras list the same few tools", async () => {
  const old = new OldClient(info);
  await old.connect(new OldTransport(address, withKey()));
  const [{ tools }, { tools: oldTools }] = [await client.listTools(), await old.listTools()];
  assert.equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
  assert.deepEqual(oldTools, tools);
  assert.ok(tools.length <= 20 && Buffer.byteLength(JSON.stringify(tools)) <= 25_000);
  assert.ok(!(await old.callTool({ name: "list_workflows" })).isError);
  await old.close();
});

test("the guide's own example goes from search to a run through the tools alone", async () => {
  const guide = await text("get_guide");
  assert.match(guide, /- slack: .*slack\.postMessage/);
  const source = /```ts\n([^]*?)```/.exec(guide)![1]!;
  assert.equal(
    (await use("search_catalog", { query: "post a message to a slack channel", kind: "step" })).results[0].name,
    "slack.postMessage",
  );
  const { entries } = await use("describe_steps", { names: ["slack.postMessage", "slack.nothing"] });
  assert.match(entries[1].error, /no step or trigger/);
  assert.match((await use("describe_steps", { names: ["desk.formSubmitted"] })).entries[0].next, /depend on form/);
  const { options } = await use("look_up", { lookup: entries[0].input.properties.channel["x-ref"], query: "sales" });
  assert.ok(options.length > 0);

  assert.deepEqual((await use("check_workflow", { source })).diagnostics, []);
  const trigger = { body: { customer: "Acme", amount: 900 }, headers: {}, query: {} };
  assert.equal((await use("rehearse_workflow", { source, trigger })).calls.at(-1).input.text, "Refunded Acme");
  const { id, revision } = await use("save_workflow", { source });
  assert.match((await use("save_workflow", { source })).error.message, /exists already/);
  const edits = [{ op: "replaceText", find: "> 500", replaceWith: "> 600" }];
  assert.equal((await use("edit_workflow", { id, revision, edits })).changes.length, 1);
  assert.equal((await use("publish_workflow", { id })).version, 1);
  assert.match((await use("get_workflow", { id })).source, /> 600[^]*named\("#sales", "\w+"\)/);

  const { runId, status } = await use("start_run", { workflowId: id, input: { customer: "Acme", amount: 5 } });
  assert.equal(status, "succeeded");
  assert.equal((await use("list_runs", { workflowId: id })).runs[0].id, runId);
  assert.equal((await use("get_run", { id: runId })).event.body.amount, 5);
  assert.equal((await use("call_operation", { name: "workflows.pause", input: { id } })).status, "paused");
});

test("every tool's refusal says what to do, and an admin's key makes no keys here", async () => {
  for (const { name } of (await client.listTools()).tools) {
    assert.match((await use(name, { nonsense: 1 })).error.message, /Use these: |Send none/, name);
  }
  const { error } = await use("call_operation", { name: "keys.create", input: { name: "Mine" } });
  assert.match(error.message, /An assistant may not/);
});

test("a wrong name, a wrong example and a failed run each say what to do next", async () => {
  assert.match((await use("look_up", { lookup: "channel" })).error.message, /one of: .*slack\.channel/);
  assert.match((await use("look_up", { lookup: "slack.channel", query: "nowhere" })).next, /ask the user/);
  assert.equal((await use("look_up", { lookup: "desk.team", query: "network" })).options.length, 2);
  const described = await use("describe_steps", { names: ["salesforce.findRecords"], input: { object: "Deal" } });
  assert.match(described.entries[0].next, /one of: .*Opportunity/);
  assert.match((await use("get_workflow", { id: "Refunds" })).next, /list_workflows/);

  const source = `export default workflow({ name: "Fails", trigger: triggers.webhook({}),
    async run(trigger) { if (trigger.body.bad) throw new Error("No"); } });`;
  assert.match((await use("rehearse_workflow", { source, trigger: { bad: false } })).next, /fields go in body/);
  const results = { "slack.post": { output: {} } };
  assert.match(
    (await use("rehearse_workflow", { source, trigger: '{"body":{}}', results })).next,
    /never called slack\.post/,
  );
  const { id } = await team.publish(source);
  assert.match((await use("start_run", { workflowId: id, input: { bad: true } })).next, /runs\.resume/);
});

test("the plugin's skill names only tools that exist", async () => {
  const skill = await readFile(
    new URL("../../../../plugins/heddle/skills/build-workflow/SKILL.md", import.meta.url),
    "utf8",
  );
  const names = (await client.listTools()).tools.map(({ name }) => name);
  const mentioned = Array.from(skill.matchAll(/`([a-z]+_[a-z_]+)`/g), ([, name]) => name!);
  assert.ok(mentioned.length > 5);
  assert.deepEqual(
    mentioned.filter((name) => !names.includes(name)),
    [],
  );
});

test("an assistant signs in by OAuth, within what was allowed, until it is revoked", async () => {
  const email = "person@example.com";
  await visitor(heddle.url).signUp(email);
  const person = visitor(heddle.url);
  const redirectUrl = "http://localhost:1/callback";
  // oxlint-disable-next-line typescript/no-explicit-any
  const kept: Record<string, any> = {};
  const authProvider = {
    redirectUrl,
    clientMetadata: {
      client_name: "Helper",
      redirect_uris: [redirectUrl],
      token_endpoint_auth_method: "none",
      grant_types: ["authorization_code", "refresh_token"],
    },
    clientInformation: () => kept.client,
    saveClientInformation: (value: object) => void (kept.client = value),
    tokens: () => kept.tokens,
    saveTokens: (value: object) => void (kept.tokens = value),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (value: string) => void (kept.verifier = value),
    redirectToAuthorization: (url: URL) => void (kept.authorize = url),
  };
  const first = new OldTransport(address, { authProvider });
  await assert.rejects(new OldClient(info).connect(first), UnauthorizedError);

  const queryOf = (location: string) => new URL(location, heddle.url).search.slice(1);
  const login = await person.send(kept.authorize.href);
  assert.match(login.location, /^\/sign-in\?/);
  const consent = await person.send("/api/auth/sign-in/email", {
    email,
    password: PASSWORD,
    oauth_query: queryOf(login.location),
  });
  const scope = "workspace:read workflows:read offline_access";
  const back = await person.send("/api/auth/oauth2/consent", {
    accept: true,
    scope,
    oauth_query: queryOf(consent.location),
  });
  await first.finishAuth(new URL(back.location).searchParams.get("code")!);

  const assistant = new OldClient(info);
  await assistant.connect(new OldTransport(address, { authProvider }));
  await heddle.platform.db.systemClient.oauthAccessToken.updateMany({ data: { expiresAt: new Date() } });
  assert.ok(!(await assistant.callTool({ name: "list_workflows" })).isError, "an expired token is refreshed");
  await assistant.close();

  const authorization = `Bearer ${kept.tokens.access_token}`;
  const bearer = visitor(heddle.url, { authorization, accept: "application/json, text/event-stream" });
  const call = (name: string) => bearer.send("/mcp", { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name } });
  assert.match((await call("save_workflow")).headers.get("www-authenticate")!, /insufficient_scope.*workflows:write/);
  assert.equal((await bearer.session()).user, null);
  assert.equal((await bearer.send("/api/workflows")).status, 401);
  assert.equal((await person.send("/mcp", { jsonrpc: "2.0", id: 1, method: "ping" })).status, 401);

  const [grant] = (await person.call("keys.list")).grants;
  assert.equal(grant?.clientName, "Helper");
  assert.equal((await person.call("audit.list")).entries[0]?.action, "keys.grant");
  await person.call("keys.revoke", { id: grant.id });
  assert.equal((await call("list_workflows")).status, 401);
  const refresh = {
    grant_type: "refresh_token",
    refresh_token: kept.tokens.refresh_token,
    client_id: kept.client.client_id,
  };
  assert.equal(
    (await fetch(`${heddle.url}/api/auth/oauth2/token`, { method: "POST", body: new URLSearchParams(refresh) })).status,
    400,
  );
});

// The others test features that this server does not offer, or call tools that only the suite's own server has.
const SCENARIOS = {
  "2025-11-25": [
    "server-initialize",
    "ping",
    "tools-list",
    "resources-list",
    "prompts-list",
    "dns-rebinding-protection",
  ],
  "2026-07-28": [
    "server-stateless",
    "tools-list",
    "caching",
    "http-header-validation",
    "sep-2164-resource-not-found",
    "server-sse-multiple-streams",
  ],
};

test("the conformance suite passes", async (t) => {
  const proxy = await proxyWithKey(heddle.url, team.token);
  t.after(proxy.stop);
  const suite = fileURLToPath(import.meta.resolve("@modelcontextprotocol/conformance/dist/index.js"));
  const checks: { status: string; name: string; errorMessage?: string }[] = [];

  for (const [version, scenarios] of Object.entries(SCENARIOS)) {
    for (const scenario of scenarios) {
      const folder = join(heddle.platform.settings.dataDir, version, scenario);
      const flags = [
        "server",
        "--url",
        `${proxy.url}/mcp`,
        "--scenario",
        scenario,
        "--spec-version",
        version,
        "-o",
        folder,
      ];
      await new Promise((resolve) => execFile(process.execPath, [suite, ...flags], resolve));
      const [run] = await readdir(folder);
      checks.push(...JSON.parse(await readFile(join(folder, run!, "checks.json"), "utf8")));
    }
  }
  const needsOwnTool = checks.filter(({ errorMessage }) =>
    errorMessage?.startsWith("Not testable: server does not list the diagnostic tool"),
  );
  const passed = checks.filter(({ status }) => status === "SUCCESS").length;
  assert.deepEqual(
    checks.filter((check) => /FAILURE|WARNING/.test(check.status) && !needsOwnTool.includes(check)),
    [],
  );
  assert.ok(passed > 60, `${passed} checks passed`);
  t.diagnostic(`${passed} checks passed; ${needsOwnTool.length} need the suite's own tools`);
});
