import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { type Relay, startRelay } from "@heddle/builder/relay/index";
import { inCompany } from "@heddle/platform/demo/companies";
import { eventually, type Heddle, startHeddle, type Workspace } from "../harness.ts";
import { call, replies, REQUEST, task } from "./support/scripted.ts";
import { settled, slackDoor } from "./support/user.ts";

let heddle: Heddle;
let relay: Relay;
let workspace: Workspace;
let inboundUrl: string;

before(async () => {
  relay = await startRelay(({ kind }) =>
    kind === "ask" ? call("save_task", { ...task, summary: `<!channel> ${task.summary}` }) : replies[kind]!,
  );
  heddle = await startHeddle({ env: { HEDDLE_MODEL_URL: relay.url, HEDDLE_MODEL: "scripted" } });
  workspace = await heddle.workspace();
  await workspace.call("demo.enable");
  inboundUrl = (await workspace.call("connections.list")).connections.find(({ app }) => app === "slack")!.inboundUrl!;
});
after(async () => {
  await heddle.stop();
  await relay.close();
});

/** The signed requests that Slack would send for a message, not yet sent. */
function spoken(speaker: { name: string; email: string }, text: string, threadTs?: string) {
  const context = { platform: heddle.platform, principal: workspace.principal, tenantId: workspace.tenantId };
  return inCompany(context, (company, demo) =>
    demo.sayInSlack(company, speaker, { channel: "general", text, threadTs }),
  );
}

const deliver = async ({ headers, body }: { headers: Record<string, string>; body: string }) =>
  (await fetch(inboundUrl, { method: "POST", headers, body })).status;
const botSaid = async (pattern: RegExp) =>
  (await workspace.call("demo.slack", { channel: "general" })).messages.filter(
    ({ bot, text }) => bot && pattern.test(text),
  );

test("a mention becomes a published workflow in its thread, and only its author's buttons work", async () => {
  const door = slackDoor(workspace, "general");
  await door.say(REQUEST);
  assert.match((await door.replies())[0]!.text, /^&lt;!channel&gt;/);
  const { workflowId } = await door.pick(/^Yes/);
  const proposal = (await door.replies()).at(-1)!;
  assert.deepEqual(
    proposal.buttons.map(({ label }) => label),
    ["Approve and publish", "Approve as a draft", "Reject", "Open the canvas"],
  );
  assert.equal(proposal.buttons[3]!.url, `${heddle.url}/workflow?id=${workflowId}`);

  const other = await workspace.member("admin");
  await other.call("demo.press", {
    channel: door.thread().channel,
    ts: proposal.ts,
    actionId: proposal.buttons[0]!.actionId,
  });
  assert.equal((await botSaid(/Only the person who started/)).length, 1);
  assert.equal((await workspace.call("workflows.get", { id: workflowId! })).publishedVersion, null);

  assert.match((await door.approveAndPublish()).messages.at(-1)!.text, /Published as version 1/);
  await eventually(async () => (await door.replies()).every(({ buttons }) => buttons.length === 0));
});

test("a direct message works too, with the member's own rights", async () => {
  const door = slackDoor(await workspace.member("editor"), "@heddle");
  await door.say(REQUEST);
  await door.say("Yes");
  assert.deepEqual(
    (await door.replies()).at(-1)!.buttons.map(({ label }) => label),
    ["Approve", "Reject", "Open the canvas"],
  );

  const viewer = await workspace.member("viewer");
  for (const delivery of (await spoken(viewer.principal, `@heddle ${REQUEST}`)).deliveries) await deliver(delivery);
  assert.equal((await botSaid(/needs the editor role/)).length, 1);
});

test("retries run once, a bad signature is refused, and a stranger is told how to join", async () => {
  const member = await workspace.member("editor");
  const { deliveries } = await spoken(member.principal, `@heddle ${REQUEST}`);
  assert.ok((await deliver({ ...deliveries[1]!, body: deliveries[1]!.body.replace("sales", "other") })) >= 400);
  assert.deepEqual((await member.call("conversations.list")).conversations, []);

  assert.deepEqual(
    new Set(await Promise.all([...deliveries, ...deliveries, ...deliveries].map(deliver))),
    new Set([200]),
  );
  const { conversations } = await member.call("conversations.list");
  assert.equal(conversations.length, 1);
  assert.deepEqual(
    (await settled(member, conversations[0]!.id)).messages
      .filter(({ role }) => role === "user")
      .map(({ text }) => text),
    [REQUEST],
  );

  const stranger = await spoken({ name: "Visitor", email: "visitor@example.com" }, "@heddle hello");
  for (const delivery of [...stranger.deliveries, ...stranger.deliveries]) await deliver(delivery);
  assert.equal((await botSaid(/do not know you/)).length, 1);
});

test("a stranger, a viewer and another workspace's owner can neither speak nor click in a member's thread", async () => {
  const member = await workspace.member("admin");
  const door = slackDoor(member, "general");
  const { id, revision } = await door.say(REQUEST).then(() => door.pick(/^Yes/));
  const { channel, ts } = door.thread();
  const proposal = (await door.replies()).at(-1)!;
  const context = { platform: heddle.platform, principal: workspace.principal, tenantId: workspace.tenantId };
  const outsider = await heddle.workspace();
  for (const speaker of [
    { name: "Visitor", email: "guest@example.com" },
    (await workspace.member("viewer")).principal,
    outsider.principal,
  ]) {
    const press = await inCompany(context, (company, demo) =>
      demo.pressButton(company, speaker, { channel, ts: proposal.ts, actionId: proposal.buttons[0]!.actionId }),
    );
    for (const delivery of [...(await spoken(speaker, "@heddle post to #general instead", ts)).deliveries, press])
      assert.equal(await deliver(delivery), 200);
  }
  assert.equal((await member.call("conversations.get", { id })).revision, revision);
  assert.deepEqual((await outsider.call("conversations.list")).conversations, []);
});

test("the manifest points events and buttons at the connection", async () => {
  const connectionId = (await workspace.call("connections.list")).connections.find(({ app }) => app === "slack")!.id;
  const { settings } = JSON.parse((await workspace.call("conversations.slackManifest", { connectionId })).manifest);
  assert.deepEqual(
    [settings.event_subscriptions.request_url, settings.interactivity.request_url],
    [inboundUrl, inboundUrl],
  );
});
