import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { FenceLost } from "@heddle/engine";
import { sweepRuns } from "@heddle/platform";
import { activeRuns } from "@heddle/platform/runs/active";
import { mustHold } from "@heddle/platform/runs/brake";
import { tieLooseEnds } from "@heddle/platform/runs/loose-ends";
import { PostgresJournal } from "@heddle/platform/runs/postgres-journal";
import { eventually, startHeddle } from "../harness.ts";
import { reaches, send, sourceOf, stall, startService } from "./support.ts";

const service = await startService();
const heddle = await startHeddle({ env: { HEDDLE_ALLOW_HOSTS: service.host } });
const acme = await heddle.workspace();
const { post, sent } = service;
after(() => heddle.stop().finally(service.close));

const publish = (name: string, body: string, options?: Parameters<typeof sourceOf>[2]) =>
  acme.publish(sourceOf(name, body, options));

test("a large integer and awkward text keep their form in requests, results and history", async () => {
  const { webhookUrl } = await publish("Echo", `const echoed = ${post("/echo", "trigger.body")};\nreturn echoed.body;`);
  const body = '{"id":9007199254740993,"text":"\\u0000 \\ud800 \\\\ \\" {}"}';
  const expected = { id: 9007199254740993n, text: '\0 \ud800 \\ " {}' };
  const eager = await send(`${webhookUrl}?wait=true`, body);
  assert.deepEqual([eager.code, eager.status, eager.output], [200, "succeeded", expected]);
  const { runId } = await send(webhookUrl, body);
  assert.deepEqual((await reaches(acme, runId, "succeeded")).output, expected);
  assert.deepEqual(sent("/echo"), [body, body]);
  const { entries } = await acme.call("runs.entries", { id: runId });
  assert.deepEqual((entries[0]!.input as { body: unknown }).body, expected);
  await assert.rejects((await heddle.workspace()).call("runs.get", { id: runId }), { code: "not_found" });
});

test("deliveries with one idempotency key, even at once, are one run", async () => {
  const { webhookUrl } = await publish("Once", `${post("/once")};\nreturn 1;`);
  const replies = await Promise.all(
    [1, 2, 3, 4].map(() => send(`${webhookUrl}?wait=true`, {}, { "idempotency-key": "a" })),
  );
  assert.equal(new Set(replies.map(({ runId }) => runId)).size, 1);
  assert.deepEqual([replies.map(({ output }) => output), sent("/once").length], [[1, 1, 1, 1], 1]);
});

test("a waiting caller is held through a 429 and a wait", async () => {
  service.answers.set("/busy", (count) => (count === 1 ? { status: 429, headers: { "retry-after": "1" } } : {}));
  const { webhookUrl } = await publish(
    "Busy",
    `${post("/busy")};\nawait wait.for({ duration: "1ms" });\nreturn "done";`,
  );
  const { output, runId } = await send(`${webhookUrl}?wait=true`);
  assert.equal(output, "done");
  assert.equal((await acme.call("runs.entries", { id: runId })).entries[0]!.attempts.length, 2);
});

test("a call that outlasts the run's local activity finishes, and the run goes on from it", async () => {
  service.answers.set("/slow", () => sleep(3300));
  const { webhookUrl } = await publish("Slow", `${post("/slow")};\n${post("/after-slow")};\nreturn "done";`);
  const { runId } = await send(webhookUrl);
  assert.equal((await reaches(acme, runId, "succeeded")).output, "done");
  assert.deepEqual([sent("/slow").length, sent("/after-slow").length], [1, 1]);
  const handle = heddle.platform.temporal.workflow.getHandle(`${heddle.platform.taskQueue}/run/${runId}`);
  await handle.result();
  const { events } = await handle.fetchHistory();
  const activities = events!.flatMap((event) => event.activityTaskScheduledEventAttributes?.activityType?.name ?? []);
  assert.deepEqual(activities, ["advance"]);
});

test("a write answered with a 500 needs attention, and is sent again only when a person says so", async () => {
  service.answers.set("/unsure", (count) => ({ status: count === 1 ? 500 : 200 }));
  const { webhookUrl } = await publish("Unsure", `${post("/before")};\n${post("/unsure")};`);
  const { runId: id } = await send(webhookUrl);
  const run = await reaches(acme, id, "needs_attention");
  assert.match(run.error!.message, /may or may not have gone through/);
  await assert.rejects(acme.call("runs.resume", { id }), /Settle the step/);
  await acme.call("runs.settle", { id, action: "retry" });
  await reaches(acme, id, "succeeded");
  assert.deepEqual([sent("/before").length, sent("/unsure").length], [1, 2]);
  await assert.rejects(acme.call("runs.settle", { id, action: "retry" }), { code: "conflict" });
});

test("failed runs resume in bulk on a mended version, and repeat no write", async () => {
  service.answers.set("/wrong", () => ({ status: 404 }));
  const body = (path: string) => `for (const n of [1, 2]) {\n${post("/kept", "{ n }")};\n}\n${post(path)};`;
  const { webhookUrl, id: workflowId } = await publish("Mend", body("/wrong"));
  const ids = [(await send(`${webhookUrl}?wait=true`)).runId, (await send(`${webhookUrl}?wait=true`)).runId];
  const found = await acme.call("runs.list", { search: "404", status: ["failed"], limit: 1 });
  const rest = await acme.call("runs.list", { workflowId, cursor: found.nextCursor! });
  assert.deepEqual(
    [...rest.runs, ...found.runs].map(({ id }) => id),
    ids,
  );
  await acme.call("workflows.push", { id: workflowId, source: sourceOf("Mend", body("/right")), publish: true });
  const { resumed, refused } = await acme.call("runs.resumeMany", { ids: [...ids, "run_none"], onLatestVersion: true });
  assert.deepEqual([resumed, refused.length], [ids, 1]);
  for (const id of ids) assert.equal((await reaches(acme, id, "succeeded")).version, 2);
  assert.deepEqual([sent("/kept").length, sent("/right").length], [4, 2]);
  const { buckets } = await acme.call("runs.stats", { workflowId });
  assert.equal(
    buckets.reduce((sum, bucket) => sum + bucket.succeeded, 0),
    2,
  );
});

test("a sub-workflow gives its result; resuming or cancelling its caller does the same to it", async () => {
  service.answers.set("/child-fails", (count) => ({ status: count === 1 ? 400 : 200 }));
  const child = `${post("/child-first")};\n${post("/child-fails")};\nawait wait.for({ duration: trigger.pause });\nreturn trigger.pause;`;
  const { id: childId } = await publish("Child", child, { trigger: "triggers.manual({})" });
  const call = `const said = await workflows.call({ workflow: named("Child"), input: trigger.body });\nreturn said;`;
  const { webhookUrl } = await publish("Parent", call);
  const { runId: id, status } = await send(`${webhookUrl}?wait=true`, { pause: "1ms" });
  assert.equal(status, "failed");
  await acme.call("runs.resume", { id });
  assert.equal((await reaches(acme, id, "succeeded")).output, "1ms");
  assert.equal(sent("/child-first").length, 1);

  const { runId } = await send(webhookUrl, { pause: "90d" });
  const waiting = await eventually(
    async () => (await acme.call("runs.list", { workflowId: childId, status: ["waiting"] })).runs[0],
  );
  assert.deepEqual(await acme.call("runs.cancel", { id: runId }), { status: "cancelled" });
  await reaches(acme, waiting!.id, "cancelled");

  await acme.call("runs.resume", { id: runId });
  await reaches(acme, runId, "waiting");
  await reaches(acme, waiting!.id, "waiting");
});

test("a caller that is resumed while its sub-workflow is still being cancelled resumes that too", async () => {
  const release = service.hold("/busy-child");
  const child = `${post("/busy-child")};\n${post("/busy-child-next")};\nreturn 7;`;
  await publish("Busy child", child, { trigger: "triggers.manual({})" });
  const call = `const said = await workflows.call({ workflow: named("Busy child") });\nreturn said;`;
  const { runId: id } = await send((await publish("Hasty parent", call)).webhookUrl);
  await eventually(() => sent("/busy-child").length === 1);
  await acme.call("runs.cancel", { id });
  await acme.call("runs.resume", { id });
  await reaches(acme, id, "waiting");
  release();
  assert.equal((await reaches(acme, id, "succeeded")).output, 7);
  assert.deepEqual([sent("/busy-child").length, sent("/busy-child-next").length], [1, 1]);
});

test("a caller that fails for being interrupted too often cancels its sub-workflow, and a resume brings that back", async () => {
  const child = await publish("Patient child", `await wait.for({ duration: "90d" });`, {
    trigger: "triggers.manual({})",
  });
  const parent = await publish("Stalling parent", `await workflows.call({ workflow: named("Patient child") });`);
  const { runId: id } = await send(parent.webhookUrl);
  await reaches(acme, id, "waiting");
  const [called] = (await acme.call("runs.list", { workflowId: child.id })).runs;
  await reaches(acme, called!.id, "waiting");
  await stall(heddle.platform, id);
  assert.match((await reaches(acme, id, "failed")).error!.message, /interrupted/);
  await reaches(acme, called!.id, "cancelled");
  await acme.call("runs.resume", { id });
  await reaches(acme, id, "waiting");
  await reaches(acme, called!.id, "waiting");
});

test("an alert leaves the inbox once every run that it is about has succeeded", async () => {
  service.answers.set("/alerting", (count) => ({ status: [400, 400, 400, 500][count - 1] ?? 200 }));
  const { webhookUrl, id: workflowId } = await publish("Alerting", `${post("/alerting")};`);
  const open = async () => (await acme.call("alerts.list")).alerts.filter((alert) => alert.workflowId === workflowId);
  const shows = (expected: string) =>
    eventually(async () => (await open()).map(({ kind, count }) => `${count} ${kind}`).join() === expected);
  const fail = async () => (await send(`${webhookUrl}?wait=true`)).runId;
  await fail();
  await shows("1 run-failed");
  await acme.call("alerts.dismiss", { id: (await open())[0]!.id });

  const [first, second] = [await fail(), await fail()];
  await shows("2 run-failed");
  await acme.call("runs.resume", { id: first });
  await shows("1 needs-attention,2 run-failed");
  await acme.call("runs.resume", { id: second });
  await reaches(acme, second, "succeeded");
  await tieLooseEnds(heddle.platform, second);
  assert.equal((await open()).length, 2);
  await acme.call("runs.settle", { id: first, action: "retry" });
  await shows("");
});

test("workspaces with slow runs leave slots for the next one, and never fill more than there are", () => {
  const active = activeRuns(heddle.platform);
  const releases: (() => void)[] = [];
  const fill = (tenantId: string) => {
    while (active.hasRoomFor(tenantId))
      releases.push(active.add(`slow${releases.length}`, { tenantId, check() {}, stop() {} }));
    return active.countFor(tenantId);
  };
  const taken = Array.from({ length: 12 }, (_, n) => fill(`tenant${n}`));
  const { size } = active;
  for (const release of releases) release();
  assert.ok(taken[0]! <= 200 && taken[5]! > 0 && size === 400, taken.join());
});

test("a workflow that calls itself stops at the depth limit", async () => {
  const { id } = await publish("Circle", "return 1;", { trigger: "triggers.manual({})" });
  const source = sourceOf("Circle", `await workflows.call({ workflow: named("Circle") });`, {
    trigger: "triggers.manual({})",
  });
  await acme.call("workflows.push", { id, source, publish: true });
  const { runId } = await acme.call("runs.start", { workflowId: id });
  assert.match((await reaches(acme, runId, "failed")).error!.message, /10 deep at most/);
});

test("runs with one key go one at a time, in order, beside other keys", async () => {
  const release = service.hold("/line");
  const { webhookUrl } = await publish("Line", `${post("/line", "trigger.body.n")};`, {
    settings: "oneAtATime: (trigger) => trigger.body.key,",
  });
  const ids = [];
  for (const [n, key] of ["a", "a", "a", "b"].entries()) ids.push((await send(webhookUrl, { key, n })).runId);
  await eventually(() => sent("/line").length === 2);
  assert.deepEqual(sent("/line").sort(), ["0", "3"]);
  assert.equal((await acme.call("runs.get", { id: ids[1]! })).hold, "turn");
  release();
  await reaches(acme, ids[2]!, "succeeded");
  assert.deepEqual(sent("/line").slice(2), ["1", "2"]);
});

test("an Authorization header is sent, and is in neither the history nor the journal", async () => {
  const step = `await http.request({ url: "http://${service.host}/private", headers: { Authorization: "Bearer " + trigger.body.token } });`;
  const { webhookUrl } = await publish("Private", `await wait.for({ duration: "1ms" });\n${step}`);
  const { runId: id } = await send(`${webhookUrl}?wait=true`, { token: "marked-token" });
  assert.equal(service.requests.at(-1)!.headers.authorization, "Bearer marked-token");
  const journal = await heddle.platform.db.systemPool.query("SELECT data FROM journal_entry");
  const shown = [await acme.call("runs.get", { id }), await acme.call("runs.entries", { id }), journal.rows];
  assert.doesNotMatch(JSON.stringify(shown), /marked-token/);
});

test("a long loop's history comes in pages, and by round", async () => {
  const { webhookUrl } = await publish(
    "Rounds",
    "let odd = 0;\nfor (const n of trigger.body) {\nif (n % 2 === 1) { odd = odd + 1; }\n}\nreturn odd;",
  );
  const { runId: id, output } = await send(`${webhookUrl}?wait=true`, [...Array(3000).keys()]);
  const first = await acme.call("runs.entries", { id, limit: 2 });
  const loop = first.entries[1]!;
  const next = await acme.call("runs.entries", { id, limit: 1, cursor: first.nextCursor! });
  const last = await acme.call("runs.entries", { id, scope: `${loop.key}.2999/` });
  assert.deepEqual([output, loop.rounds, next.entries[0]!.round, last.entries[0]!.branch], [1500, 3000, [0], 0]);
});

test("an attempt that has lost the fence can commit nothing", async () => {
  const { webhookUrl } = await publish("Fenced", `await wait.for({ duration: "1d" });`);
  const { runId: id } = await send(webhookUrl);
  await reaches(acme, id, "waiting");
  await acme.call("runs.cancel", { id });
  const stale = new PostgresJournal(heddle.platform, { id, tenantId: acme.tenantId, fence: 1, nudges: 0 }, () => {});
  const entry = {
    scope: "",
    slot: "x",
    nodeId: "x",
    kind: "step",
    step: "x",
    status: "succeeded",
    data: "{}",
  } as const;
  await assert.rejects(
    stale.commit([{ ...entry, startedAt: 0, endedAt: 0 }], { status: "succeeded", output: 1 }),
    FenceLost,
  );
  assert.deepEqual(Object.values((await reaches(acme, id, "cancelled")).nodes), [{ status: "cancelled", count: 1 }]);
});

test("the sweep starts a run whose process died before it told Temporal", async () => {
  const { id: workflowId } = await publish("Orphan", "return trigger.body;");
  await heddle.platform.db.systemPool.query(
    `INSERT INTO run (id, tenant_id, workflow_id, version, source, event, status, fence, lease_until) VALUES
       ('run_queued', $1, $2, 1, 'webhook', '{"body":1}', 'queued', 0, NULL),
       ('run_eager', $1, $2, 1, 'webhook', '{"body":2}', 'running', 1, now() - interval '1 minute')`,
    [acme.tenantId, workflowId],
  );
  assert.equal((await reaches(acme, "run_queued", "succeeded")).output, 1);
  assert.equal((await reaches(acme, "run_eager", "succeeded")).output, 2);
});

test("an orderly restart lets a write in flight finish, and the run goes on", async () => {
  const release = service.hold("/in-flight");
  const { webhookUrl } = await publish(
    "Deploy",
    `${post("/in-flight")};\n${post("/afterwards")};\nawait wait.for({ duration: "300ms" });`,
  );
  const { runId } = await send(webhookUrl);
  await eventually(() => sent("/in-flight").length === 1);
  const restarted = heddle.restart({ HEDDLE_RUNS_PER_MINUTE: "3" });
  release();
  await restarted;
  await reaches(acme, runId, "succeeded");
  assert.deepEqual([sent("/in-flight").length, sent("/afterwards").length], [1, 1]);
});

test("over the limit, events are held and their owner is told; then they are refused, and none is dropped", async () => {
  await heddle.restart({ HEDDLE_RUNS_PER_MINUTE: "3" });
  const { webhookUrl, id: workflowId } = await publish("Runaway", "return 1;");
  const replies = [];
  for (let n = 0; n < 8; n++) replies.push(await send(webhookUrl));
  assert.deepEqual(
    replies.map(({ code }) => code),
    [202, 202, 202, 202, 202, 202, 429, 429],
  );
  const { runs } = await acme.call("runs.list", { workflowId });
  assert.deepEqual(
    runs.map(({ hold }) => hold),
    ["brake", "brake", "brake", null, null, null],
  );
  await eventually(async () => (await acme.call("alerts.list")).alerts.some(({ kind }) => kind === "brake"));
  const bystander = await publish("Bystander", "return 1;");
  assert.equal((await send(`${bystander.webhookUrl}?wait=true`)).output, 1);
  await heddle.restart();
  await reaches(acme, runs[0]!.id, "succeeded");
});

test("a workflow that is over the limit three minutes running is braked until a person releases it", async (t) => {
  await heddle.restart({ HEDDLE_RUNS_PER_MINUTE: "3" });
  const { platform } = heddle;
  const { webhookUrl, id: workflowId } = await publish("Circling", "return 1;");
  t.mock.timers.enable({ apis: ["Date"], now: Date.now() - 200_000 });
  for (let minute = 0; minute < 3; minute++, t.mock.timers.tick(61_000)) {
    for (let n = 0; n < 5; n++) mustHold(platform, acme.tenantId, workflowId, Infinity);
  }
  t.mock.timers.reset();
  await eventually(async () => (await platform.db.systemClient.runBrake.count()) > 0);
  const { runId: id } = await send(webhookUrl);
  await sweepRuns(platform);
  assert.equal((await acme.call("runs.get", { id })).hold, "brake");
  assert.deepEqual(await acme.call("runs.releaseHeld", { workflowId }), { count: 1 });
  await reaches(acme, id, "succeeded");
});
