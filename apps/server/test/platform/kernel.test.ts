import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { once } from "node:events";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { get } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { brotliDecompressSync } from "node:zlib";
import { createPlatform, createWorkspaceWithKey, type LiveEvent, readSettings } from "@heddle/platform";
import { migrate } from "@heddle/platform/database/migrate";
import { SETTINGS_PAGE, settingsPage } from "@heddle/platform/settings/document";
import { webRoutes } from "../../src/web/routes.ts";
import { asOwner, freshEnvironment } from "../database.ts";
import { eventually, type Heddle, startHeddle } from "../harness.ts";
import { serveLocally } from "./local-server.ts";

let heddle: Heddle;
let pubnub: Awaited<ReturnType<typeof serveLocally>>;
const toPubNub: { url: URL; body: string }[] = [];

before(async () => {
  pubnub = await serveLocally(async (request, response) => {
    const url = new URL(request.url!, pubnub.url);
    toPubNub.push({ url, body: await text(request) });
    const reply = url.pathname.endsWith("/grant")
      ? { status: 200, data: { message: "Success", token: "granted" } }
      : [1, "Sent", "1"];
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
  });
  const keys = {
    PUBNUB_PUBLISH_KEY: "pub",
    PUBNUB_SUBSCRIBE_KEY: "sub",
    PUBNUB_SECRET_KEY: "sec",
    PUBNUB_ORIGIN: pubnub.url,
  };
  heddle = await startHeddle({ roles: ["web"], env: { ...keys, HEDDLE_REQUESTS_PER_MINUTE: "20" } });
});
after(async () => {
  await heddle.stop();
  await pubnub.stop();
});

test("wrong settings are all named at once", () => {
  assert.throws(
    () => readSettings({ DATABASE_URL: "mysql://db", HEDDLE_RUNS_PER_MINUTE: "many", HEDDLE_OIDC_CLIENT_ID: "id" }),
    {
      message:
        /DATABASE_URL is not valid.*Set TEMPORAL_ADDRESS.*HEDDLE_RUNS_PER_MINUTE is not valid.*Set all of HEDDLE_OIDC_ISSUER/,
    },
  );
});

test("the settings page lists today's settings", async () => {
  const words = (page: string) => page.replaceAll(/[\s-]+/g, " ");
  assert.equal(
    words(await readFile(SETTINGS_PAGE, "utf8")),
    words(settingsPage()),
    "Run node packages/platform/src/settings/document.ts",
  );
});

test("processes that start together migrate once, and an older release refuses a newer database", async (t) => {
  const fresh = await freshEnvironment();
  t.after(fresh.remove);
  const url = fresh.env.DATABASE_URL!;
  const [first, second] = await Promise.all([migrate(url), migrate(url)]);
  assert.deepEqual(first, second);
  await asOwner(url, "INSERT INTO heddle_migration VALUES ('9999_future')");
  await assert.rejects(migrate(url), /newer Heddle/);
});

test("an owner that is no superuser is enough, as on a hosted Postgres", async (t) => {
  const fresh = await freshEnvironment();
  const url = new URL(fresh.env.DATABASE_URL!);
  const name = url.pathname.slice(1);
  await asOwner(
    url.href,
    `CREATE ROLE ${name} LOGIN CREATEROLE PASSWORD '${name}'`,
    `ALTER DATABASE ${name} OWNER TO ${name}`,
  );
  // Elsewhere this owner would have made the two shared roles, and so could grant them.
  await asOwner(url.href, `GRANT heddle_app, heddle_system TO ${name} WITH ADMIN OPTION`);
  url.username = url.password = name;
  const platform = await createPlatform(readSettings({ ...fresh.env, DATABASE_URL: url.href }));
  t.after(async () => {
    await platform.close();
    await fresh.remove();
    await asOwner(process.env.DATABASE_URL, `DROP ROLE ${name}`);
  });
  const { tenantId } = await createWorkspaceWithKey(platform, "Hosted");
  assert.equal(await platform.db.tenant(tenantId, (tx) => tx.apiKey.count()), 1);
});

test("events reach other processes in order, also after the database drops every connection", async (t) => {
  const other = await createPlatform(heddle.platform.settings);
  t.after(() => other.close());
  const heard: LiveEvent[] = [];
  other.events.subscribe("tenant", "runs", (event) => heard.push(event));
  const sent = Array.from({ length: 300 }, (_, n) => ({
    topic: "runs",
    type: "changed",
    data: { n, big: 2n ** 60n, nul: "\0" },
  }));
  for (const event of sent) heddle.platform.events.publish("tenant", event);
  heddle.platform.events.publish("tenant", { topic: "runs", type: "large", data: { text: "x".repeat(9000) } });
  await eventually(() => heard.length > sent.length);
  assert.deepEqual(heard, [...sent, { topic: "runs", type: "large" }]);

  const others = "datname = current_database() AND pid <> pg_backend_pid()";
  await asOwner(heddle.env.DATABASE_URL, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE ${others}`);
  await eventually(() => {
    heddle.platform.events.publish("tenant", { topic: "runs", type: "again" });
    return heard.at(-1)?.type === "again";
  });
  await eventually(async () => (await fetch(`${heddle.url}/healthz`)).ok);
});

test("PubNub gets only hints, and a token reads only its holder's conversation", async () => {
  const team = await heddle.workspace();
  const topics = [`conversation:${(await team.call("conversations.start", {})).id}`];
  await assert.rejects((await team.member("admin")).call("events.token", { topics }), { code: "not_found" });
  const { token, channels } = await team.call("events.token", { topics });
  const grant = toPubNub.find(({ url }) => url.pathname === "/v3/pam/sub/grant")!;
  const { permissions } = JSON.parse(grant.body);
  assert.deepEqual(
    [token, permissions.uuid, permissions.resources.channels],
    ["granted", team.userId, { [channels[0]!]: 1 }],
  );
  assert.ok(grant.url.searchParams.has("signature"));

  heddle.platform.events.publish(team.tenantId, { topic: topics[0]!, type: "typed", data: { text: "private words" } });
  const { url } = await eventually(() => toPubNub.find((sent) => sent.url.pathname.includes("typed")));
  assert.equal(
    decodeURIComponent(url.pathname),
    `/publish/pub/sub/0/${channels[0]}/0/${JSON.stringify({ topic: topics[0], type: "typed" })}`,
  );
});

test("a member who sends too many requests is told when to come back, and nobody else is held up", async () => {
  const [busy, quiet] = await Promise.all([heddle.workspace(), heddle.workspace()]);
  const ask = (token: string) =>
    fetch(`${heddle.url}/api/workspace`, { headers: { authorization: `Bearer ${token}` } });
  const replies = await Promise.all(Array.from({ length: 21 }, () => ask(busy.token)));
  assert.equal(replies.filter(({ status, headers }) => status === 429 && headers.has("retry-after")).length, 1);
  assert.equal((await ask(quiet.token)).status, 200);
});

test("the web app is compressed and cached, and a page may run only its own inline scripts", async () => {
  const { settings } = heddle.platform;
  const root = join(settings.dataDir, "out");
  const script = "console.log(1);".repeat(100);
  await mkdir(join(root, "_next/static"), { recursive: true });
  await writeFile(join(root, "_next/static/app.js"), script);
  await writeFile(join(root, "runs.html"), '<script src="/_next/static/app.js"></script><script>start()</script>');
  await writeFile(join(settings.dataDir, "private.txt"), "private");
  const web = webRoutes(settings, root);

  const page = await web.request("/runs?id=1");
  assert.ok(
    page.headers
      .get("content-security-policy")!
      .includes(`script-src 'self' 'sha256-${hash("sha256", "start()", "base64")}';`),
  );
  assert.equal((await web.request("/runs", { headers: { "if-none-match": page.headers.get("etag")! } })).status, 304);

  const asset = await web.request("/_next/static/app.js", { headers: { "accept-encoding": "gzip, br" } });
  assert.match(asset.headers.get("cache-control")!, /immutable/);
  assert.equal(brotliDecompressSync(await asset.arrayBuffer()).toString(), script);
  for (const path of ["/..%2fprivate.txt", "/%2e%2e/private.txt", "/..%5cprivate.txt", "/%00"]) {
    assert.equal((await web.request(path)).status, 404, path);
  }
});

test("in development, pages and the hot-reload socket come from the dev server", async (t) => {
  const dev = await serveLocally((request, response) => response.end(`dev ${request.url}`));
  t.after(dev.stop);
  dev.server.on("upgrade", (_request, socket) =>
    socket.end("HTTP/1.1 101 Switching\r\nconnection: upgrade\r\nupgrade: websocket\r\n\r\n"),
  );
  await heddle.restart({ HEDDLE_WEB_DEV_URL: dev.url });

  assert.equal(await text((await once(get(`${heddle.url}/runs?id=1`), "response"))[0]), "dev /runs?id=1");
  const upgrade = get(`${heddle.url}/_next/hmr`, { headers: { connection: "upgrade", upgrade: "websocket" } });
  const [{ statusCode }, socket] = await once(upgrade, "upgrade");
  socket.destroy();
  assert.equal(statusCode, 101);
});
