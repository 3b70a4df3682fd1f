import assert from "node:assert/strict";
import { after, before, beforeEach, test } from "node:test";
import type { Conversation } from "@heddle/builder";
import { type Relay, type RelayRequest, type Reply, startRelay } from "@heddle/builder/relay/index";
import { eventually, type Heddle, startHeddle, type Workspace } from "../harness.ts";
import { call, planOf, replies, REQUEST, source, task } from "./support/scripted.ts";
import { appDoor, settled } from "./support/user.ts";

let heddle: Heddle;
let relay: Relay;
let workspace: Workspace;
let requests: RelayRequest[];
/** Replies that go first, by kind. */
let queued: Record<string, Reply[]>;

const count = (kind: string) => requests.filter((request) => request.kind === kind).length;
const counts = () => ["ask", "submit_plan", "submit_examples", "report"].map(count);
const KEY = "sk-workspace-0123456789";

before(async () => {
  relay = await startRelay((request) => {
    requests.push(request);
    return queued[request.kind]?.shift() ?? replies[request.kind]!;
  });
  heddle = await startHeddle({ env: { HEDDLE_ALLOW_HOSTS: new URL(relay.url).host } });
  workspace = await heddle.workspace();
  await workspace.call("demo.enable");
});
beforeEach(() => {
  [requests, queued] = [[], {}];
});
after(async () => {
  await heddle.stop();
  await relay.close();
});

async function assertPosts(workflowId: string, body: { message: string; total?: number }) {
  const { webhookUrl } = await workspace.call("workflows.get", { id: workflowId });
  const response = await fetch(`${webhookUrl}?wait=true`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  assert.equal(((await response.json()) as { status: string }).status, "succeeded");
  assert.equal((await workspace.call("demo.slack", { channel: "sales" })).messages.at(-1)!.text, body.message);
}

test("with no model, the first choice at each question makes a working workflow", async () => {
  const door = appDoor(workspace);
  let conversation = await door.say("when a webhook arrives, post its message to the sales channel");
  assert.equal(conversation.mode, "guided");
  for (let asked = 0; conversation.question; asked++) {
    assert.ok(asked < 5, conversation.question.text);
    conversation = await door.pick(conversation.question.choices[0]!);
  }
  await assertPosts((await door.approveAndPublish()).workflowId!, { message: "From guided mode" });
});

test("a workspace's own model is tested with a real request, and its key is never shown", async () => {
  await workspace.call("models.set", {
    provider: "compatible",
    baseUrl: relay.url,
    apiKey: KEY,
    roles: { converse: "small", plan: "large" },
  });
  queued.ready = [{ text: "Ready." }];
  const { results } = await workspace.call("models.test");
  assert.deepEqual(
    results.map(({ model }) => model),
    ["small", "large"],
  );
  assert.deepEqual(results.map(({ ok }) => ok).sort(), [false, true]);
  const shown = await workspace.call("models.get");
  assert.ok(shown.usedThisMonth > 0);
  const stored = await heddle.platform.db.systemPool.query("SELECT * FROM model_setting");
  assert.ok(!JSON.stringify([shown, stored.rows]).includes(KEY));
});

test("a workspace's model address passes the outbound guard", async () => {
  const other = await heddle.workspace();
  const unlisted = await startRelay(() => assert.fail("It was reached"));
  after(unlisted.close);
  await other.call("models.set", { provider: "compatible", baseUrl: unlisted.url, roles: { plan: "any" } });
  assert.match((await other.call("models.test")).results[0]!.message, /HEDDLE_ALLOW_HOSTS/);
});

test("after a 429 and a stream that dies, only the failed stage runs again", async () => {
  queued = {
    submit_plan: [{ status: 429 }, planOf(source.replace("body.total", "body.totl"))],
    report: [{ ...replies.report, dies: true }],
  };
  const door = appDoor(workspace);
  await door.say(REQUEST);
  const { proposal, findings } = await door.pick(/^Yes/);
  assert.deepEqual(counts(), [1, 3, 1, 2]);
  assert.deepEqual(
    findings.map(({ code }) => code),
    ["unknown-field"],
  );
  assert.deepEqual([...new Set(requests.map(({ kind, body }) => `${kind} ${body.model}`))].slice(0, 2), [
    "ask small",
    "submit_plan large",
  ]);
  assert.ok(proposal!.usage.inputTokens > 1000);
  await assertPosts((await door.approveAndPublish()).workflowId!, { total: 101, message: "From the model" });
});

test("a refusal or a cut-off reply is explained, and trying again repeats only that stage", async () => {
  queued = { submit_plan: [{ refusal: "I would rather not." }], submit_examples: [{ text: "Half", cutOff: true }] };
  const door = appDoor(workspace);
  await door.say(REQUEST);
  assert.match((await door.pick(/^Yes/)).messages.at(-2)!.text, /declined.*rather not/);
  assert.match((await door.pick(/Try again/)).messages.at(-2)!.text, /cut off/);
  assert.equal((await door.pick(/Try again/)).status, "proposed");
  assert.deepEqual(counts(), [1, 2, 2, 1]);
});

test("a plan that stays wrong ends in a plain message and changes nothing", async () => {
  const wrong = planOf(source.replace("body.total", "body.totl"));
  queued = { submit_plan: [wrong, wrong] };
  const door = appDoor(workspace);
  await door.say(REQUEST);
  const { status, messages, workflowId } = await door.pick(/^Yes/);
  assert.equal(status, "idle");
  assert.match(messages.at(-1)!.text, /nothing was changed[^]*totl/);
  assert.equal((await workspace.call("workflows.get", { id: workflowId! })).revision, 1);
});

test("each stage shows as it streams, and a restart in it repeats only what was in flight", async () => {
  const halfDone: Record<string, (conversation: Conversation) => unknown> = {
    ask: ({ streamingText }) => streamingText === task.summary,
    submit_plan: ({ preview }) => preview?.steps.length === 1,
    submit_examples: ({ stages }) => count("submit_examples") === 1 && stages.at(-1)?.status === "done",
  };
  for (const kind in halfDone) queued[kind] = [{ ...replies[kind], stalls: true }];
  const { id } = await workspace.call("conversations.start", { text: REQUEST });
  for (const isShown of Object.values(halfDone)) {
    await eventually(async () => isShown(await workspace.call("conversations.get", { id })));
    await heddle.restart();
  }
  await workspace.call("conversations.send", { id, text: "yes" });
  const { proposal, workflowId } = await settled(workspace, id);
  assert.deepEqual(counts(), [2, 2, 2, 1]);
  await workspace.call("conversations.decide", { id, proposalId: proposal!.id, decision: "approve", publish: true });
  await assertPosts(workflowId!, { total: 500, message: "After three restarts" });
});

test("a correction cancels the plan that was being written", async () => {
  queued = { submit_plan: [{ stalls: true }] };
  const door = appDoor(workspace);
  await door.say(REQUEST);
  const stale = await eventually(() => requests.find(({ kind }) => kind === "submit_plan"));
  await door.say("Actually, that is right");
  assert.equal((await door.pick(/^Yes/)).status, "proposed");
  await eventually(() => stale!.signal.aborted);
});

test("a clash with a hand edit is planned again, and a decision is taken once", async () => {
  const door = appDoor(workspace);
  await door.say(REQUEST);
  const { id, workflowId, proposal } = await door.pick(/^Yes/);
  await workspace.call("workflows.push", {
    id: workflowId!,
    revision: 1,
    source: 'export default workflow({ name: "Mine", trigger: triggers.manual({}), async run() {} });',
  });
  const decision = { id, proposalId: proposal!.id, decision: "approve" } as const;
  assert.match((await workspace.call("conversations.decide", decision)).messages.at(-1)!.text, /changed by hand/);
  assert.equal((await workspace.call("workflows.get", { id: workflowId! })).workflow.trigger!.name, "manual");
  await assert.rejects(workspace.call("conversations.decide", decision), { code: "conflict" });
  await settled(workspace, id);
});

test("a failed run is put before the model, and what cannot be built is listed for admins", async () => {
  const { id: workflowId } = await workspace.publish(
    'export default workflow({ name: "Fails", trigger: triggers.manual({}), async run() { throw new Error("No fax machine"); } });',
  );
  const { runId } = await workspace.call("runs.start", { workflowId, wait: true });
  queued = { ask: [call("refuse", { capability: "Sending faxes", explanation: "No step sends a fax." })] };
  await settled(workspace, (await workspace.call("conversations.start", { runId })).id);
  assert.match(requests[0]!.text, /<run>[^]*stopped at \[s1\]: "No fax machine"/);
  assert.deepEqual(
    (await workspace.call("conversations.gaps")).gaps.map(({ capability, count: times }) => [capability, times]),
    [["sending faxes", 1]],
  );
});

test("a conversation is its member's own, with that member's rights", async () => {
  const editor = await workspace.member("editor");
  const door = appDoor(editor);
  await door.say(REQUEST);
  const { id, proposal } = await door.pick(/^Yes/);
  await assert.rejects(door.approveAndPublish(), { code: "forbidden" });
  await assert.rejects(workspace.call("conversations.decide", { id, proposalId: proposal!.id, decision: "approve" }), {
    code: "not_found",
  });
  await assert.rejects((await heddle.workspace()).call("conversations.get", { id }), { code: "not_found" });
  assert.equal((await editor.call("conversations.get", { id })).proposal!.workflow.name, task.name);
});

test("a workspace stops at its monthly cap", async () => {
  await workspace.call("models.setCaps", { tokensPerBuild: null, tokensPerMonth: 1000 });
  assert.match((await appDoor(workspace).say(REQUEST)).messages.at(-2)!.text, /1,000 tokens for the month/);
  assert.deepEqual(requests, []);
});
