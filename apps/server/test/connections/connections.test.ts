import assert from "node:assert/strict";
import { readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { startRelay } from "@heddle/builder/relay/index";
import { Pending } from "@heddle/connectors";
import { createPlatform, loadCatalog, readSettings, rotateKey, runStep } from "@heddle/platform";
import { removeUnusedDiscoveries } from "@heddle/platform/catalog/parts";
import {
  readFile as readStoredFile,
  removeExpiredFiles,
  removeTenantFiles,
  saveFile,
} from "@heddle/platform/files/files";
import { refreshDueCatalogs } from "@heddle/platform/drift/refresh";
import { seal, unseal } from "@heddle/platform/secrets/index";
import { newServer, oldServer } from "../../../../packages/connectors/test/core/mcp-servers.ts";
import { serve, stepContext } from "../../../../packages/connectors/test/core/support.ts";
import { call, task } from "../builder/support/scripted.ts";
import { appDoor } from "../builder/support/user.ts";
import { eventually, startHeddle } from "../harness.ts";
import { allow, oauthServer, runOf, workflowOf } from "./support.ts";

const heddle = await startHeddle();
const { platform } = heddle;
after(() => heddle.stop());

const open = async (starting) => allow(platform, await starting);
const rowsOf = async (sql, ...values) => (await platform.db.systemPool.query(sql, values)).rows;

describe("connections", () => {
  test("one is saved only if its test passes, and its secret follows it to no other address", async (t) => {
    const workspace = await heddle.workspace();
    const api = await open(
      serve(t, ({ headers }) => ({ status: headers.authorization === "Bearer right-token" ? 200 : 401, json: {} })),
    );
    const thief = await open(serve(t, () => ({ json: {} })));
    const create = (token) =>
      workspace.call("connections.create", {
        connector: "http",
        name: "API",
        config: { baseUrl: api.url, auth: "bearer", token },
      });
    await assert.rejects(create("wrong-token"), { code: "unprocessable", message: /401/ });
    await assert.rejects(create(""), { code: "invalid_input", message: /token: Needed for bearer/ });
    const { id, stored, config } = (await create(" right-token\n")).connection;
    assert.deepEqual([stored, config], [["token"], { baseUrl: api.url, auth: "bearer" }]);
    await assert.rejects(create("right-token"), { code: "conflict" });

    await assert.rejects(workspace.call("connections.update", { id, config: { baseUrl: thief.url, token: "" } }), {
      message: /enter token again/,
    });
    assert.equal(thief.requests.length, 0);
    await workspace.call("connections.update", { id, config: { ...config, keyName: "unused", token: "" } });
    assert.equal((await workspace.call("connections.test", { id })).ok, true);
    assert.deepEqual((await (await workspace.member("editor")).call("connections.list")).connections[0].config, {});
  });

  test("an uploaded document cannot send a kept secret to another address", async (t) => {
    const { call } = await heddle.workspace();
    const [api, other] = [await open(serve(t, () => ({ json: {} }))), await open(serve(t, () => ({ json: {} })))];
    const documentFor = ({ url }, operationId) =>
      JSON.stringify({
        openapi: "3.0.0",
        info: { title: "Billing", version: "1" },
        servers: [{ url }],
        paths: { "/ping": { get: { operationId, responses: { 200: { description: "Done" } } } } },
      });
    const config = { document: documentFor(api, "ping"), auth: "bearer", token: "right-token" };
    const { id } = (await call("connections.create", { connector: "openapi", name: "billing", config })).connection;

    const elsewhere = { id, config: { document: documentFor(other, "ping") } };
    await assert.rejects(call("connections.update", elsewhere), { message: /set it as the API address/ });
    await call("connections.update", { ...elsewhere, saveIfFailing: true });
    await call("connections.test", { id });
    await call("workflows.testRun", { source: workflowOf("await billing.ping({});") });
    assert.equal(other.requests.length, 0);

    await call("connections.update", { id, config: { document: documentFor(api, "renamed") } });
    assert.equal((await call("catalog.describe", { name: "billing.renamed" })).effect, "read");
  });

  test("a model's address is shown only to those who may change it", async () => {
    const workspace = await heddle.workspace();
    const baseUrl = "https://gateway.invalid/a-private-path/v1";
    const saved = await workspace.call("models.set", { provider: "compatible", baseUrl, roles: { plan: "any" } });
    assert.equal(saved.baseUrl, baseUrl);
    assert.equal((await (await workspace.member("viewer")).call("models.get")).baseUrl, null);
  });

  test("a closed connection serves neither a member's check nor what they published before it came", async () => {
    const workspace = await heddle.workspace();
    const [viewer, publisher] = [await workspace.member("viewer"), await workspace.member("publisher")];
    const early = await publisher.publish(
      workflowOf('await code.run({ run: async () => slack.findUser({ user: "nobody@example.com" }) });', "Early"),
    );
    await workspace.call("demo.enable");
    const source = workflowOf('await slack.postMessage({ channel: named("sale"), text: "Hello" });');
    const check = async () => JSON.stringify(await viewer.call("workflows.check", { source, publish: true }));
    assert.match(await check(), /#?sales/);

    const { id } = (await workspace.call("connections.list")).connections.find(({ app }) => app === "slack");
    await workspace.call("connections.update", { id, usableBy: [] });
    assert.doesNotMatch(await check(), /sales/);
    assert.match(await check(), /may not use the connection/);
    assert.match(
      (await runOf(publisher, early)).error?.message ?? "It ran.",
      /connected after this workflow was published/,
    );
  });

  test("a token that expires under ten runs in two processes is refreshed once", async (t) => {
    const workspace = await heddle.workspace();
    const oauth = await open(oauthServer(t));
    const api = await open(serve(t, (request) => ({ status: oauth.accepts(request) ? 200 : 401, json: "ok" })));
    const config = {
      baseUrl: api.url,
      auth: "oauth",
      authorizeUrl: `${oauth.url}/authorize`,
      tokenUrl: `${oauth.url}/token`,
      clientId: "heddle",
    };
    const { authorizeUrl } = await workspace.call("connections.create", { connector: "http", name: "API", config });
    const reply = oauth.consent(authorizeUrl);
    await assert.rejects((await workspace.member("admin")).call("connections.finishSignIn", reply), {
      message: /someone else began it/,
    });
    assert.equal((await workspace.call("connections.finishSignIn", reply)).connection.status, "ready");
    await assert.rejects(workspace.call("connections.finishSignIn", reply), { message: /expired/ });

    const other = await createPlatform(
      readSettings({ ...heddle.env, HEDDLE_ALLOW_HOSTS: `${api.host},${oauth.host}` }),
    );
    t.after(() => other.close());
    const input = { method: "POST", url: api.url };
    const elsewhere = () =>
      runStep(other, workspace.tenantId, { step: "http.request", input, connection: "API" }, stepContext());
    const workflow = await workspace.publish(
      workflowOf(`await http.request(${JSON.stringify(input)}, { connection: "API" });`),
    );
    for (const refreshes of [1, 2]) {
      oauth.access.clear();
      const runs = Array.from({ length: 10 }, () => runOf(workspace, workflow));
      await Promise.all(runs.map(elsewhere));
      assert.deepEqual(new Set((await Promise.all(runs)).map((run) => run.status)), new Set(["succeeded"]));
      assert.equal(oauth.refreshes, refreshes);
    }

    oauth.access.clear();
    oauth.refresh.clear();
    await assert.rejects(elsewhere(), { outcome: "refused", message: /needs signing in again/ });
    assert.equal((await workspace.call("connections.list")).connections[0].status, "needs-sign-in");
  });

  test("an MCP server's OAuth is found, registered with and asked for a token of its own", async (t) => {
    const workspace = await heddle.workspace();
    const oauth = await open(oauthServer(t));
    const server = await open(
      oldServer(t, [{ name: "ping" }], (request) => {
        if (request.path === "/resource") return { json: { resource: server.url, authorization_servers: [oauth.url] } };
        const challenge = { "www-authenticate": `Bearer resource_metadata="${server.url}/resource", scope="tools"` };
        return oauth.accepts(request) ? undefined : { status: 401, headers: challenge, json: {} };
      }),
    );
    const { connection, authorizeUrl } = await workspace.call("connections.create", {
      connector: "mcp",
      name: "crm",
      config: { url: server.url },
    });
    const asked = new URL(authorizeUrl).searchParams;
    assert.deepEqual(
      ["client_id", "scope", "resource"].map((name) => asked.get(name)),
      ["registered", "tools", server.url],
    );
    await assert.rejects(
      workspace.call("connections.finishSignIn", { ...oauth.consent(authorizeUrl), iss: "https://other.invalid" }),
      { message: /another sign-in service/ },
    );
    const again = await workspace.call("connections.signIn", { id: connection.id });
    assert.equal(
      (await workspace.call("connections.finishSignIn", oauth.consent(again.authorizeUrl))).connection.steps,
      1,
    );

    oauth.access.clear();
    assert.equal(
      (await runOf(workspace, await workspace.publish(workflowOf("const reply = await crm.ping({}); return reply;"))))
        .output,
      "done",
    );
    assert.deepEqual([server.calls.length, oauth.refreshes, oauth.forms.at(-1).resource], [1, 1, server.url]);
  });

  test("only the members it lists may use one, from code too", async (t) => {
    const workspace = await heddle.workspace();
    const [listed, unlisted] = [await workspace.member("publisher"), await workspace.member("publisher")];
    const { url } = await open(newServer(t, [{ name: "ping" }]));
    await workspace.call("connections.create", {
      connector: "mcp",
      name: "crm",
      config: { url },
      usableBy: [listed.userId],
    });
    for (const step of ["await crm.ping({});", "await code.run({ run: async () => crm.ping({}) });"]) {
      await assert.rejects(unlisted.publish(workflowOf(step, "Refused")), {
        message: /may not use the connection "crm"/,
      });
      assert.equal((await runOf(listed, await listed.publish(workflowOf(step, "Allowed")))).status, "succeeded");
    }
  });

  test("a workflow stops using one when its publisher may not, until someone who may takes it over", async (t) => {
    const workspace = await heddle.workspace();
    const { call } = workspace;
    const author = await workspace.member("admin");
    let pings = 0;
    const { url } = await open(
      newServer(t, [{ name: "ping", answer: () => ({ content: [{ type: "text", text: `${++pings}` }] }) }]),
    );
    const { id } = (await call("connections.create", { connector: "mcp", name: "crm", config: { url } })).connection;
    const workflow = await author.publish(workflowOf("await code.run({ run: async () => crm.ping({}) });", "Ping"));
    await author.publish(workflowOf("return 1;", "Unconcerned"));
    const stopped = [{ id: workflow.id, name: "Ping" }];
    const alerted = async () => (await call("alerts.list")).alerts.some(({ kind }) => kind === "access");

    assert.deepEqual((await call("connections.update", { id, usableBy: [] })).stopped, []);
    assert.deepEqual((await call("members.update", { userId: author.userId, role: "publisher" })).stopped, stopped);
    assert.match((await runOf(author, workflow)).error.message, /may no longer use the connection "crm"/);
    assert.deepEqual([pings, await alerted()], [0, true]);

    await call("connections.update", { id, usableBy: [author.userId] });
    assert.deepEqual([(await runOf(author, workflow)).status, await alerted()], ["succeeded", false]);

    assert.deepEqual((await call("members.remove", { userId: author.userId })).stopped, stopped);
    const { runId } = await runOf(workspace, workflow);
    await call("workflows.publish", { id: workflow.id });
    await call("runs.resume", { id: runId, onLatestVersion: true });
    await eventually(async () => (await call("runs.get", { id: runId })).status === "succeeded");
    assert.deepEqual([pings, await alerted()], [2, false]);
  });

  test("steps past its rate limit wait their turns, and are then sent", async (t) => {
    const { call, tenantId } = await heddle.workspace();
    const api = await open(serve(t, () => ({ json: "ok" })));
    await call("connections.create", {
      connector: "http",
      name: "API",
      config: { baseUrl: api.url },
      callsPerMinute: 1,
    });
    const step = (progress) =>
      runStep(
        platform,
        tenantId,
        { step: "http.request", input: { url: api.url }, connection: "API" },
        stepContext({ progress }),
      );
    const [first, second, third] = [await step(), await step(), await step()];
    assert.equal(first.body, "ok");
    assert.ok(second instanceof Pending && third.afterMs > 60_000 && second.afterMs <= 60_000);
    assert.equal((await step(second.progress)).body, "ok");
  });
});

describe("drift", () => {
  const note = (properties) => ({ name: "add_note", inputSchema: { type: "object", properties } });
  const flagsOf = async (workspace) => (await workspace.call("catalog.drift")).flags;

  test("a tool added to a running MCP server reaches the catalog, search, the SDK and the builder unasked", async (t) => {
    const workspace = await heddle.workspace();
    const tools = [{ name: "ping" }];
    const server = await open(newServer(t, tools));
    await workspace.call("connections.create", { connector: "mcp", name: "crm", config: { url: server.url } });
    const before = await loadCatalog(platform, workspace.tenantId);
    assert.equal((await loadCatalog(platform, workspace.tenantId)).catalog, before.catalog);
    await eventually(() => server.requests.filter(({ body }) => body.includes("subscriptions/listen")).length > 1);

    tools.push({ name: "merge_duplicates", description: "Merges duplicate contacts." });
    await server.announce();
    await eventually(async () => (await workspace.call("catalog.get")).snapshot !== before.snapshot);
    assert.equal(
      (await workspace.call("catalog.search", { query: "merge duplicate contacts" })).results[0].name,
      "crm.mergeDuplicates",
    );
    assert.match((await workspace.call("catalog.sdk")).source, /mergeDuplicates/);

    const request = "Merge duplicate contacts";
    const guided = appDoor(workspace);
    await guided.say(request);
    assert.match((await guided.pick(/by hand/)).question!.choices[0]!.label, /merge.duplicates/i);

    const requirements = [
      { kind: "trigger", text: "By hand." },
      { kind: "action", text: request },
    ];
    let planned = "";
    const relay = await startRelay(({ kind, text }) => {
      if (kind === "ask") return call("save_task", { ...task, requirements, values: [] });
      planned = text;
      return call("refuse", { capability: "None", explanation: "Only its request matters here." });
    });
    t.after(relay.close);
    await open({ host: new URL(relay.url).host });
    await workspace.call("models.set", { provider: "compatible", baseUrl: relay.url, roles: { plan: "scripted" } });
    await appDoor(workspace).say(request);
    assert.match(await eventually(() => planned), /Merges duplicate contacts.*\ncrm\.mergeDuplicates\(/);
  });

  test("a removed field, option or tool flags the workflow and alerts, until it is mended", async (t) => {
    const workspace = await heddle.workspace();
    const whole = {
      ...note({ text: { type: "string" }, kind: { enum: ["call", "mail"] } }),
      annotations: { idempotentHint: true },
    };
    const tools = [whole];
    const { url } = await open(newServer(t, tools));
    await workspace.call("connections.create", { connector: "mcp", name: "crm", config: { url } });
    await workspace.publish(workflowOf('await crm.addNote({ text: "Hi", kind: "call" });'));
    async function change(...now) {
      tools.splice(0, Infinity, ...now);
      await rowsOf("UPDATE connection SET refresh_at = now() WHERE tenant_id = $1", workspace.tenantId);
      await refreshDueCatalogs(platform);
      await workspace.call("catalog.refresh");
      return (await flagsOf(workspace))[0]?.diagnostics[0];
    }
    const alerts = () =>
      rowsOf("SELECT count FROM alert WHERE tenant_id = $1 AND dismissed_at IS NULL", workspace.tenantId);

    const renamed = await change({ ...whole, ...note({ texts: { type: "string" }, kind: {} }) });
    assert.deepEqual(
      [renamed.code, renamed.suggestions, renamed.fix.edits.length > 0],
      ["unknown-input", ["texts"], true],
    );
    assert.deepEqual(await alerts(), [{ count: 1 }]);
    assert.equal((await change({ ...whole, ...note({ text: {}, kind: { enum: ["mail"] } }) })).code, "invalid-value");
    assert.match((await change({ ...whole, annotations: {} })).message, /now makes changes/);
    assert.equal((await change()).code, "unknown-step");
    await rowsOf(
      "UPDATE catalog_part SET in_use_at = in_use_at - interval '2 days' WHERE tenant_id = $1",
      workspace.tenantId,
    );
    await removeUnusedDiscoveries(platform);
    const kept = await rowsOf(
      "SELECT FROM catalog_part WHERE tenant_id = $1 AND in_use_at IS NOT NULL",
      workspace.tenantId,
    );
    assert.equal(kept.length, 2, "the current one, and the published version's");
    assert.equal(await change(whole), undefined);
    assert.deepEqual(await alerts(), []);
  });

  async function slackServer(t, channels) {
    const posted = [];
    const server = await serve(t, ({ path, body }) => {
      const id = new URLSearchParams(body).get("channel");
      const channel = channels.find((each) => each.id === id);
      if (id && !channel) return { json: { ok: false, error: "channel_not_found" } };
      if (path.endsWith("postMessage")) posted.push(id);
      return {
        json: {
          ok: true,
          team: "Acme",
          user: "heddle",
          channels,
          ts: "1.000001",
          channel: path.endsWith("info") ? channel : id,
        },
      };
    });
    return { posted, config: { botToken: "xoxb-test-token", apiUrl: allow(platform, server).url } };
  }

  const POST = workflowOf('await slack.postMessage({ channel: named("#wins"), text: "Hi" });');

  test("a renamed channel keeps working, and a deleted one is flagged by the scheduled refresh", async (t) => {
    const workspace = await heddle.workspace();
    const channels = [
      { id: "C0000001", name: "wins" },
      { id: "C0000002", name: "wins-emea" },
    ];
    const { config, posted } = await slackServer(t, channels);
    const { connection } = await workspace.call("connections.create", { connector: "slack", config });
    const workflow = await workspace.publish(POST);

    channels[0].name = "victories";
    await workspace.call("catalog.refresh");
    assert.deepEqual(await flagsOf(workspace), []);
    await runOf(workspace, workflow);
    assert.deepEqual(posted, ["C0000001"]);
    const edited = POST.replace('"#wins"', '"#wins-emea", "C0000001"').replace("Test", "Edited");
    await assert.rejects(workspace.publish(edited), { message: /its id is that of "#victories"/ });
    const { warnings } = await workspace.call("workflows.publish", { id: workflow.id });
    assert.match(warnings[0].message, /is called "#victories" now/);

    channels.shift();
    await rowsOf("UPDATE connection SET refresh_at = now() WHERE tenant_id = $1", workspace.tenantId);
    await refreshDueCatalogs(platform);
    const [{ message, suggestions }] = (await eventually(async () => (await flagsOf(workspace))[0])).diagnostics;
    assert.deepEqual([/no longer exists/.test(message), suggestions], [true, ["#wins-emea"]]);

    const viewer = await workspace.member("viewer");
    const seenByViewer = async () => JSON.stringify([await flagsOf(viewer), await viewer.call("alerts.list")]);
    assert.match(await seenByViewer(), /wins-emea/);
    await workspace.call("connections.update", { id: connection.id, usableBy: [] });
    assert.match(await seenByViewer(), /no longer exists/);
    assert.doesNotMatch(await seenByViewer(), /wins-emea/);
    assert.deepEqual((await flagsOf(workspace))[0].diagnostics[0].suggestions, ["#wins-emea"]);
  });

  test("a published workflow keeps its connection when the default changes or is removed", async (t) => {
    const workspace = await heddle.workspace();
    const [first, second] = [
      await slackServer(t, [{ id: "C0000001", name: "wins" }]),
      await slackServer(t, [{ id: "C0000009", name: "wins" }]),
    ];
    const { connection } = await workspace.call("connections.create", {
      connector: "slack",
      name: "First",
      config: first.config,
    });
    const workflow = await workspace.publish(POST);
    const { id } = (
      await workspace.call("connections.create", { connector: "slack", name: "Second", config: second.config })
    ).connection;
    await workspace.call("connections.update", { id, isDefault: true });
    assert.equal((await runOf(workspace, workflow)).status, "succeeded");
    assert.deepEqual(await flagsOf(workspace), []);

    await workspace.call("connections.delete", { id: connection.id });
    assert.match((await flagsOf(workspace))[0].diagnostics[0].message, /"First" has been removed/);
    assert.equal((await runOf(workspace, workflow)).status, "failed");
    assert.deepEqual([first.posted.length, second.posted.length], [1, 0]);
  });
});

test("two matches for a name are a question, and part of a name is never a match", async () => {
  const workspace = await heddle.workspace();
  await workspace.member("viewer", {
    name: "Zoë Quist",
    email: "zoe@example.com",
    teams: ["Network Support", "Network Infrastructure", "Finance"],
  });
  async function resolve(name) {
    const { kind, options } = await workspace.call("catalog.resolve", { lookup: "approval.approver", name });
    return `${kind}: ${options.map((option) => option.name).join(", ")}`;
  }
  assert.equal(await resolve("the network team"), "many: Network Support, Network Infrastructure");
  assert.equal(await resolve("the finance team"), "one: Finance");
  assert.equal(await resolve("zoe quist"), "one: Zoë Quist");
  assert.equal(await resolve("ZOE@example.com"), "one: Zoë Quist");
  assert.equal(await resolve("Support"), "none: Network Support");
  assert.equal(await resolve("Finanse"), "none: Finance");
});

test("a stored file needs its signed address, is never a page, and expires", async () => {
  const { tenantId } = await heddle.workspace();
  const save = async (name, mediaType) =>
    (await saveFile(platform, tenantId, { name, mediaType, bytes: Buffer.from("<script>1</script>") })).url;
  const [page, video] = [await save('../"x".html', "text/html"), await save("clip.mp4", "video/mp4")];
  const { headers } = await fetch(page);
  assert.equal(headers.get("content-type"), "application/octet-stream");
  assert.match(headers.get("content-disposition"), /^attachment/);
  assert.match(headers.get("content-security-policy"), /^sandbox/);
  const part = await fetch(video, { headers: { range: "bytes=1-6" } });
  assert.deepEqual([part.status, part.headers.get("content-type"), await part.text()], [206, "video/mp4", "script"]);
  assert.equal((await fetch(page.replace(/file_\w+/, /file_\w+/.exec(video)[0]))).status, 404);

  await rowsOf("UPDATE stored_file SET expires_at = now() - interval '1 second' WHERE tenant_id = $1", tenantId);
  assert.equal((await fetch(video)).status, 404);
  await removeExpiredFiles(platform);
  await assert.rejects(stat(join(platform.settings.dataDir, "files", tenantId, /file_\w+/.exec(video)[0])), {
    code: "ENOENT",
  });
});

test("files go to S3 when a bucket is set", async (t) => {
  const objects = new Map();
  const bucket = await serve(t, ({ method, path, headers, body }) => {
    if (!/^AWS4-HMAC-SHA256 Credential=id\/\d{8}\/us-east-1\/s3\//.test(headers.authorization))
      return { status: 403, text: "" };
    if (method === "PUT") objects.set(path, body);
    if (method === "DELETE") objects.delete(path);
    const [start, end] = headers.range?.match(/\d+/g).map(Number) ?? [0, -1];
    return { text: objects.get(path)?.slice(start, end + 1) ?? "" };
  });
  const s3 = {
    HEDDLE_S3_URL: `${bucket.url}/bucket`,
    HEDDLE_S3_ACCESS_KEY_ID: "id",
    HEDDLE_S3_SECRET_ACCESS_KEY: "key",
  };
  const other = await createPlatform(readSettings({ ...heddle.env, ...s3 }));
  t.after(() => other.close());
  const { tenantId } = await heddle.workspace();
  const { url } = await saveFile(other, tenantId, {
    name: "a.png",
    mediaType: "image/png",
    bytes: Buffer.from("pixels"),
  });
  assert.equal(Buffer.from(await readStoredFile(other, tenantId, url)).toString(), "pixels");
  assert.equal(await readStoredFile(other, "another tenant", url), undefined);
  await removeTenantFiles(other, tenantId);
  assert.equal(objects.size, 0);
});

test("after a rotation the new key alone opens every secret, each for its own tenant", async (t) => {
  const workspace = await heddle.workspace();
  const api = await open(serve(t, () => ({ json: {} })));
  const config = { baseUrl: api.url, auth: "bearer", token: "kept-through-rotation" };
  const { connection } = await workspace.call("connections.create", { connector: "http", config });
  const old = seal(platform, workspace.tenantId, "text");
  assert.throws(() => unseal(platform, "another tenant", old));

  const file = join(platform.settings.dataDir, "secret.key");
  assert.ok((await rotateKey(platform)).secrets >= 3);
  assert.equal((await stat(file)).mode & 0o077, 0);
  await writeFile(file, (await readFile(file, "utf8")).split("\n")[0]);
  assert.throws(() => unseal(platform, workspace.tenantId, old), { message: /restore secret.key/ });
  assert.equal((await workspace.call("connections.test", { id: connection.id })).ok, true);
  assert.equal(api.requests.at(-1).headers.authorization, "Bearer kept-through-rotation");
});
