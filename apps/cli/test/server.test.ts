import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { eventually, rpcClient } from "../../server/test/harness.ts";
import { serveLocally } from "../../server/test/platform/local-server.ts";
import { freePort } from "../src/stack/ports.ts";
import { isRunning } from "../src/stack/processes.ts";
import { scratch } from "./support.ts";

const { folder, env, heddle, write, start, remove } = scratch();
const received = [];
const outside = await serveLocally((request, response) => {
  received.push(request.url);
  response.end();
});
const port = await freePort();
Object.assign(env, { HEDDLE_ALLOW_HOSTS: outside.host, HEDDLE_URL: `http://127.0.0.1:${port}` });
let server = await start("data", port);
after(() => server.end("SIGTERM").then(outside.stop).then(remove));

env.HEDDLE_TOKEN = (await heddle("admin", "workspace", "Ops", "--data", "data", "--json")).json.token;
const authorization = { authorization: `Bearer ${env.HEDDLE_TOKEN}` };
const call = rpcClient(env.HEDDLE_URL, authorization);
const read = (file) => readFileSync(path.join(folder, file), "utf8");
const getRun = (id, headers = authorization) =>
  fetch(`${env.HEDDLE_URL}/api/runs/${id}`, { headers: { ...headers, connection: "close" } });
const reaches = (id, status) => eventually(async () => (await (await getRun(id)).json()).status === status, 60_000);
const post = (url, body) =>
  fetch(url, { method: "POST", body: JSON.stringify(body), headers: { connection: "close" } });

async function publish(name, body) {
  const trigger =
    'triggers.webhook({ body: { type: "object", properties: { n: { type: "number" } }, required: ["n"] } })';
  write(
    `${name}.ts`,
    `export default workflow({ name: "${name}", trigger: ${trigger}, async run(trigger) {\n${body}\n} });`,
  );
  return (await heddle("push", `${name}.ts`, "--publish", "--json")).json;
}

const tell = (what) => `await http.request({ method: "POST", url: "${outside.url}/${what}" });`;

test("a pushed workflow runs from its webhook and from the command line, for its own workspace alone", async () => {
  const { id, version, webhookUrl } = await publish("double", "return { n: trigger.body.n * 2 };");
  assert.equal(version, 1);
  const accepted = await post(webhookUrl, { n: 1 });
  assert.equal(accepted.status, 202);
  await reaches((await accepted.json()).runId, "succeeded");
  const { runId, status, output } = await (await post(`${webhookUrl}?wait=true`, { n: 2 })).json();
  assert.deepEqual([status, output], ["succeeded", { n: 4 }]);

  const { token } = (await heddle("admin", "workspace", "Other", "--data", "data", "--json")).json;
  assert.equal((await getRun(runId, { authorization: `Bearer ${token}` })).status, 404);

  write("input.json", '{ "n": 5 }');
  assert.deepEqual((await heddle("run", "Double", "--input", "input.json", "--json")).json.output, { n: 10 });
  assert.equal((await heddle("runs", "--workflow", id, "--json")).json.runs.length, 3);
  assert.equal((await publish("broken", "return trigger.body.m;")).diagnostics[0].line, 2);
});

test("pull keeps local changes, and push does not overwrite a change made in the app", async () => {
  await heddle("pull", "team");
  assert.ok(existsSync(path.join(folder, "team/heddle.sdk.ts")));
  const pulled = read("team/double.ts");
  write("team/double.ts", pulled.replace("* 2", "* 3"));
  await call("workflows.push", { source: pulled.replace("* 2", "* 4") });
  assert.match((await heddle("pull", "team")).stdout, /Kept team\/double\.ts/);
  assert.equal((await heddle("push", "team/double.ts")).code, 1);
  await heddle("pull", "team", "--force");
  assert.match(read("team/double.ts"), /\* 4/);
});

test("the built bundle serves the app, the demo company and the templates", async () => {
  assert.match(await (await fetch(env.HEDDLE_URL)).text(), /<title>.*Heddle/);
  await call("demo.enable");
  const { webhookUrl } = await publish(
    "tell",
    `const text = await code.run({ input: { n: trigger.body.n }, run: async (input) => "Number " + input.n });
     await slack.postMessage({ channel: named("#sales"), text });
     await email.send({ to: ["team@example.com"], subject: text, text });`,
  );
  assert.equal((await (await post(`${webhookUrl}?wait=true`, { n: 7 })).json()).status, "succeeded");
  assert.equal((await call("demo.slack", { channel: "sales" })).messages.at(-1).text, "Number 7");
  assert.equal((await call("demo.mailbox")).mails[0].subject, "Number 7");
  assert.ok((await call("templates.list")).templates.length >= 5);
});

test("a busy port and a data folder in use each get one sentence", async () => {
  const busy = await heddle("start", "--data", "other", "--port", String(port));
  assert.deepEqual(
    [busy.code, busy.stderr],
    [1, `Port ${port} is in use: stop the program that holds it, or pass another with --port.\n`],
  );
  assert.match(
    (await heddle("start", "--data", "data", "--port", "0")).stderr,
    /^Heddle is already running on .*\.\n$/,
  );
});

test("after kill -9, a run that waits goes on", async () => {
  const { webhookUrl } = await publish(
    "slow",
    `${tell("before")} await wait.for({ duration: "3s" }); ${tell("after")}`,
  );
  const { runId } = await (await post(webhookUrl, { n: 1 })).json();
  await reaches(runId, "waiting");
  await server.end("SIGKILL");
  server = await start("data", port);
  await reaches(runId, "succeeded");
  assert.deepEqual(received, ["/before", "/after"]);
});

test("a backup taken under load restores with its waiting runs and its secrets", async () => {
  const { webhookUrl } = await publish(
    "gated",
    `const decision = await approval.request({ approvers: ["boss@example.com", named("Operator")], message: "Go?" });
     await slack.postMessage({ channel: named("#sales"), text: \`Approved: \${decision.approved}\` });`,
  );
  const { runId } = await (await post(webhookUrl, { n: 1 })).json();
  await reaches(runId, "waiting");
  const load = (await publish("load", "return 1;")).webhookUrl;
  const backingUp = { done: false };
  const backup = heddle("admin", "backup", "saved", "--data", "data").finally(() => (backingUp.done = true));
  while (!backingUp.done) await post(`${load}?wait=true`, { n: 1 });
  assert.equal((await backup).code, 0);

  const children = ["postgres", "temporal"].map((name) => Number(read(`data/${name}.pid`)));
  assert.deepEqual(
    children.map((pid) => isRunning(pid, folder)),
    [true, true],
  );
  assert.deepEqual(await server.end("SIGTERM"), [0, null]);
  assert.deepEqual(
    children.map((pid) => isRunning(pid, folder)),
    [false, false],
  );

  assert.equal((await heddle("admin", "restore", "saved", "--data", "restored")).code, 0);
  server = await start("restored", port);
  const [approval] = (await call("approvals.list", { runId })).approvals;
  await call("approvals.decide", { id: approval.id, approved: true });
  await reaches(runId, "succeeded");
  assert.equal((await call("demo.slack", { channel: "sales" })).messages.at(-1).text, "Approved: true");
});
