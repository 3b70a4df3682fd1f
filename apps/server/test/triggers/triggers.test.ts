import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { after, describe, test } from "node:test";
import { pollNow, tickTrigger } from "@heddle/platform";
import { deliverAlerts } from "@heddle/platform/alerts/deliver";
import { removeOldHistory } from "@heddle/platform/retention/remove-old";
import { sweepTriggers } from "@heddle/platform/triggers/sweep";
import { eventually, startHeddle } from "../harness.ts";
import { serveLocally } from "../platform/local-server.ts";

const feed = { items: [], status: 200 };
const spans = [];
const outside = await serveLocally(async (request, response) => {
  if (request.url === "/v1/traces") return void (spans.push(await text(request)), response.end("{}"));
  const items = feed.items.map((title) => `<item><title>${title}</title><guid>${title}</guid></item>`).join("");
  response.writeHead(feed.status, { "content-type": "application/rss+xml" });
  response.end(`<rss version="2.0"><channel><title>News</title>${items}</channel></rss>`);
});
const METRICS_TOKEN = "a-token-for-metrics";
const heddle = await startHeddle({
  env: {
    HEDDLE_ALLOW_HOSTS: outside.host,
    HEDDLE_METRICS_TOKEN: METRICS_TOKEN,
    OTEL_EXPORTER_OTLP_ENDPOINT: outside.url,
  },
});
const workspace = await heddle.workspace();
const { call, tenantId } = workspace;
after(() => heddle.stop().then(outside.stop));

let made = 0;
const source = (trigger, body, name = `Workflow ${++made}`) =>
  `export default workflow({ name: ${JSON.stringify(name)}, trigger: triggers.${trigger}, async run(trigger) { ${body} } });`;
const sql = (query, ...values) => heddle.platform.db.systemPool.query(query, values);
const runsOf = async (workflowId) => (await call("runs.list", { workflowId })).runs;
const eventsOf = async (workflowId) =>
  (await call("triggers.pastEvents", { workflowId })).events.map(({ event }) => event);

async function post(url, body, headers = { "content-type": "application/json" }) {
  const response = await fetch(url, { method: "POST", body, headers });
  const raw = await response.text();
  return { status: response.status, raw, json: JSON.parse(raw) };
}

describe("webhooks", async () => {
  const ORDER = `{ type: "object", required: ["name", "count"], properties: { name: { type: "string" }, count: { type: "integer" },
    rush: { type: "boolean" }, tags: { type: "array", items: { type: "string" } } } }`;
  const publishOrder = () => workspace.publish(source(`webhook({ body: ${ORDER} })`, "return trigger.body;"));
  const { webhookUrl } = await publishOrder();
  const waiting = `${webhookUrl}?wait=true`;

  test("a body gives the same event however its sender writes it", async () => {
    const order = { name: "Zoë & co", count: 3, rush: true, tags: ["a"] };
    const json = JSON.stringify(order);
    const fields = { name: order.name, count: "3", rush: "on", tags: "a" };
    const multipart = new FormData();
    for (const [name, value] of Object.entries(fields)) multipart.set(name, value);
    const sendings = [
      [json, "application/json"],
      [`\uFEFF${json}\r\n`, "application/json"],
      [`\uFEFF${json}`, "Application/JSON; charset=UTF-8"],
      [json, "application/vnd.api+json"],
      [json, "text/plain"],
      [json, "application/x-www-form-urlencoded"],
      [Buffer.from(json)],
      [Buffer.from(json, "latin1"), "application/json; charset=iso-8859-1"],
      [Buffer.from(`\uFEFF${json}`, "utf16le"), "application/json; charset=utf-16"],
      [Buffer.from(`\uFEFF${json}`, "utf16le"), "application/json"],
      [json, "application/json, application/json"],
      [new URLSearchParams(fields)],
      ["name=Zo%EB+%26+co&count=3&rush=1&tags[0]=a", "application/x-www-form-urlencoded; charset=ISO-8859-1"],
      [multipart],
    ];
    for (const [body, type] of sendings) {
      assert.deepEqual((await post(waiting, body, type ? { "content-type": type } : {})).json.output, order, type);
    }
  });

  test("a form nests where the schema does, lines of JSON are a list, and a sender's own retry starts no second run", async () => {
    const lines = '{ type: "array", items: { type: "object", properties: { n: { type: "integer" } } } }';
    const hook = async (schema) =>
      `${(await workspace.publish(source(`webhook({ body: ${schema} })`, "return trigger.body;"))).webhookUrl}?wait=true`;
    const url = await hook(
      `{ type: "object", properties: { data: { type: "object", properties: { lines: ${lines} } } } }`,
    );
    const form = new URLSearchParams("data[lines][1][n]=2&data[lines][0][n]=1&data[__proto__][x]=y&other[a]=b");
    assert.deepEqual(
      (await post(url, form, {})).json.output,
      JSON.parse('{"other[a]":"b","data":{"lines":[{"n":1},{"n":2}],"__proto__":{"x":"y"}}}'),
    );
    const listed = await post(await hook(lines), '{"n":1}\n{"n":2}\n', { "content-type": "application/x-ndjson" });
    assert.deepEqual(listed.json.output, [{ n: 1 }, { n: 2 }]);

    const runsAfterTwo = async (headers) =>
      new Set([(await post(url, "{}", headers)).json.runId, (await post(url, "{}", headers)).json.runId]).size;
    assert.equal(await runsAfterTwo({ "webhook-id": "msg_1", "webhook-signature": "v1,abc" }), 1);
    assert.equal(await runsAfterTwo({ "webhook-id": "subscription_1" }), 2);
  });

  test("a large integer keeps its digits, and any string is stored and shown", async () => {
    const body = '{"name":"a\\u0000\\ud800","count":9007199254740993}';
    const { raw, json } = await post(waiting, body);
    assert.ok(raw.includes(body), raw);
    const shown = await fetch(`${heddle.url}/api/runs/${json.runId}`, {
      headers: { authorization: `Bearer ${workspace.token}` },
    });
    assert.ok((await shown.text()).includes(`"output":${body}`));
  });

  test("a repeated idempotency key gives the first run, also when they race", async () => {
    const send = () => post(webhookUrl, '{"name":"a","count":1}', { "idempotency-key": "order-1" });
    const replies = await Promise.all([send(), send(), send()]);
    assert.deepEqual(
      replies.map(({ status }) => status),
      [202, 202, 202],
    );
    assert.equal(new Set(replies.map(({ json }) => json.runId)).size, 1);
  });

  test("a refusal names the field, starts nothing and shows in the app", async () => {
    const { id, webhookUrl } = await publishOrder();
    const { status, json } = await post(webhookUrl, '{"name":"a","count":"many"}');
    assert.equal(status, 400);
    assert.match(json.error.message, /count/);
    const [refusal] = (await call("triggers.get", { workflowId: id })).refusals;
    assert.deepEqual([refusal.message, refusal.body], [json.error.message, { name: "a", count: "many" }]);

    assert.equal((await post(webhookUrl, '{"name":')).status, 400);
    assert.equal((await post(webhookUrl, "[".repeat(100_000))).status, 413);
    assert.equal((await post(webhookUrl, "{}", { "content-encoding": "gzip" })).status, 415);
    await call("workflows.pause", { id });
    assert.match((await post(webhookUrl, '{"name":"a","count":1}')).json.error.message, /paused/);
    assert.deepEqual(await runsOf(id), []);
  });

  test("past events show a viewer no more than the run does, and never the address", async () => {
    const { id: workflowId, webhookUrl } = await workspace.publish(source("webhook({})", "return 1;"));
    const { pathname } = new URL(webhookUrl);
    const { json } = await post(webhookUrl, "{}", { "x-auth-token": "sender-secret", "x-original-uri": pathname });
    const viewer = await workspace.member("viewer");
    const [{ event }] = (await viewer.call("triggers.pastEvents", { workflowId })).events;
    assert.deepEqual(event, (await viewer.call("runs.get", { id: json.runId })).event);
    assert.doesNotMatch(JSON.stringify(event), /sender-secret|hooks/);
  });

  test("past events stop at a size that a reply can hold", async () => {
    const { id: workflowId, webhookUrl } = await workspace.publish(source("webhook({})", "return 1;"));
    for (const n of [1, 2, 3]) await post(webhookUrl, JSON.stringify({ n, text: "x".repeat(1_500_000) }));
    assert.deepEqual(
      (await eventsOf(workflowId)).map(({ body }) => body.n),
      [3, 2],
    );
  });

  test("an address can be rotated, and can require a signature", async () => {
    const { id: workflowId, webhookUrl: old } = await publishOrder();
    const body = '{"name":"a","count":1}';
    const { webhookUrl } = await call("triggers.rotate", { workflowId });
    assert.equal((await post(old, body)).status, 404);
    const { secret } = await call("triggers.setSignature", { workflowId, required: true });
    const headers = { "heddle-signature": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}` };
    assert.equal((await post(webhookUrl, body)).status, 403);
    assert.equal((await post(webhookUrl, `${body} `, headers)).status, 403);
    assert.equal((await post(webhookUrl, body, { ...headers, authorization: "Bearer sender-secret" })).status, 202);
    const { rows } = await sql("SELECT event FROM run WHERE workflow_id = $1", workflowId);
    assert.equal(JSON.parse(rows[0].event).headers.authorization, "[hidden]");
  });
});

describe("schedules", () => {
  test("one fires on time through Temporal, while earlier runs still wait, and stops after its runs", async () => {
    const { id } = await workspace.publish(
      source('schedule({ every: "1s", timeZone: "UTC", stopAfter: 2 })', 'await wait.for({ duration: "1d" });'),
    );
    await eventually(async () => (await runsOf(id)).filter(({ status }) => status === "waiting").length === 2);
    assert.deepEqual((await call("triggers.get", { workflowId: id })).nextRuns, []);
    assert.equal(await tickTrigger(heddle.platform, { tenantId, workflowId: id }), null);
    assert.equal((await runsOf(id)).length, 2);
  });

  test("a month's outage releases one run, and a pause none", async () => {
    const { id } = await workspace.publish(
      source('schedule({ cron: "0 9 1 1,2,3 *", timeZone: "Europe/Warsaw" })', "return 1;"),
    );
    const { nextRuns } = await call("triggers.get", { workflowId: id });
    assert.match(nextRuns[0], /-01T08:00:00/);
    const fallBehind = () => sql("UPDATE live_trigger SET next_at = '2020-01-01T08:00Z' WHERE workflow_id = $1", id);

    await fallBehind();
    await sweepTriggers(heddle.platform);
    const [event] = await eventually(async () => ((await runsOf(id)).length > 0 ? eventsOf(id) : undefined));
    assert.ok(Date.now() - Date.parse(event.scheduledAt) < 366 * 86_400_000);
    assert.deepEqual((await call("triggers.get", { workflowId: id })).nextRuns, nextRuns);

    await call("workflows.pause", { id });
    assert.deepEqual((await call("triggers.get", { workflowId: id })).nextRuns, []);
    await call("workflows.resume", { id });
    assert.deepEqual((await call("triggers.get", { workflowId: id })).nextRuns, nextRuns);
    assert.equal((await runsOf(id)).length, 1);
  });
});

test("a poll skips what was there at publishing, fires once for each new item, and catches up after failures", async () => {
  feed.items = ["old"];
  const { id } = await workspace.publish(
    source(`feeds.newItem({ url: "${outside.url}/feed" })`, "return trigger.item.title;"),
  );
  const poll = () => pollNow(heddle.platform, tenantId, "feeds");
  const titles = async () => (await eventsOf(id)).map(({ item }) => item.title).toSorted();
  const alerts = async () => (await call("alerts.list")).alerts.filter(({ workflowId }) => workflowId === id);
  feed.items.unshift("first");
  await Promise.all([poll(), poll()]);
  assert.deepEqual(await titles(), ["first"]);

  Object.assign(feed, { status: 500, items: ["second", ...feed.items] });
  for (let failures = 0; failures < 3; failures++) await poll();
  assert.match((await call("triggers.get", { workflowId: id })).lastError, /500/);
  assert.equal((await alerts())[0].kind, "trigger");

  feed.status = 200;
  await poll();
  assert.deepEqual(await titles(), ["first", "second"]);
  assert.deepEqual(await alerts(), []);
});

test("failures are grouped, and sent once by email and to Slack", async () => {
  const team = await heddle.workspace();
  const owner = await team.member("admin", { email: "owner@example.com" });
  await team.call("demo.enable");
  const channel = (await team.call("demo.slack")).channels.find(({ name }) => name.includes("sales"));
  await team.call("alerts.configure", { email: true, slackChannel: { id: channel.id, name: channel.name } });
  const { id } = await owner.publish(source("manual({})", 'throw new Error("No stock <!channel>");', "Reorder"));
  const outbox = `${heddle.env.HEDDLE_DATA}/outbox`;
  const posts = async () =>
    (await team.call("demo.slack", { channel: channel.id })).messages.filter(({ text }) => /Reorder/.test(text));
  const failAndDeliver = async (count) => {
    await team.call("runs.start", { workflowId: id, wait: true });
    await eventually(async () => (await team.call("alerts.list")).alerts[0]?.count === count);
    await deliverAlerts(heddle.platform);
  };

  for (const count of [1, 2, 3]) await failAndDeliver(count);
  await eventually(async () => (await sql("SELECT FROM alert WHERE workflow_id = $1 AND told_count > 0", id)).rowCount);
  const [mail, ...moreMail] = await readdir(outbox);
  assert.match(
    await readFile(`${outbox}/${mail}`, "utf8"),
    /To: owner@example.com[^]*Subject: Reorder: a run failed[^]*No stock/,
  );
  assert.deepEqual(moreMail, []);
  assert.equal((await posts()).length, 1);
  assert.doesNotMatch((await posts())[0].text, /<!channel>/);

  await sql("UPDATE alert SET told_at = now() - interval '2 hours' WHERE workflow_id = $1", id);
  await deliverAlerts(heddle.platform);
  await eventually(async () => (await posts()).some(({ text }) => text.includes("2 runs failed")));
});

test("retention removes old runs that ended, and keeps those that wait", async () => {
  const input = '{ type: "object", properties: { slow: { type: "boolean" } } }';
  const { id } = await workspace.publish(
    source(`manual({ input: ${input} })`, 'if (trigger.slow) { await wait.for({ duration: "400d" }); }'),
  );
  const start = async (slow) => (await call("runs.start", { workflowId: id, input: { slow }, wait: !slow })).runId;
  const [old, waiting, recent] = [await start(false), await start(true), await start(false)];
  await sql(
    "UPDATE run SET created_at = now() - interval '91 days', finished_at = finished_at - interval '91 days' WHERE id = ANY($1)",
    [old, waiting],
  );
  await removeOldHistory(heddle.platform);
  assert.deepEqual(
    (await runsOf(id)).map((run) => run.id),
    [recent, waiting],
  );
});

test("metrics need their token, and traces reach the collector", async () => {
  assert.equal((await fetch(`${heddle.url}/metrics`)).status, 401);
  const metrics = await fetch(`${heddle.url}/metrics`, { headers: { authorization: `Bearer ${METRICS_TOKEN}` } });
  assert.match(await metrics.text(), /heddle_runs_ended_total\{status="succeeded"\} [1-9]/);
  await eventually(() => spans.some((batch) => batch.includes("run_")));
  assert.ok(spans.every((batch) => !batch.includes("Zoë")));
});
