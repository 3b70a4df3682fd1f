import assert from "node:assert/strict";
import { after, test } from "node:test";
import { guardFor } from "@heddle/platform/connections/guard";
import { readSettings } from "@heddle/platform";
import { trimDemoLogs } from "@heddle/platform/demo/trim";
import { pollNow } from "@heddle/platform/triggers/tick";
import { startServer } from "../../src/server.ts";
import { eventually, rpcClient, startHeddle } from "../harness.ts";
import { arrived, demoWorkspace, listRuns, said, succeeded, workflowSource } from "./support.ts";

const heddle = await startHeddle();
after(() => heddle.stop());
const [ours, theirs] = [await demoWorkspace(heddle), await demoWorkspace(heddle)];
const { call, publish } = ours;

const greeter = await publish(
  workflowSource(
    "triggers.manual({})",
    `await slack.postMessage({ channel: named("#sales"), text: "Hello" });
     await email.send({ to: ["ana@example.com"], subject: "Hello", text: "Hello" });`,
  ),
);

test("each workspace has a demo of its own, whose address is useless without its credentials", async () => {
  assert.equal((await call("runs.start", { workflowId: greeter.id, wait: true })).status, "succeeded");
  assert.deepEqual(await said(ours, "sales"), ["Hello"]);
  assert.deepEqual((await theirs.call("demo.arrivals")).arrivals, []);

  const { connections } = await call("connections.list");
  const apiUrl = String(connections.find(({ app }) => app === "slack")?.config.apiUrl);
  await assert.rejects(
    theirs.call("connections.create", { connector: "slack", config: { botToken: "xoxb-guess", apiUrl } }),
    /invalid_auth/,
  );
});

test("the demo's name leads to its own servers only, whatever port is asked for", async () => {
  const response = await guardFor(heddle.platform).fetch(
    `http://demo.heddle.internal:${new URL(heddle.url).port}/healthz`,
  );
  assert.equal(response.status, 404);
});

test("it survives a restart, and a second process serves the same company", async () => {
  await heddle.restart();
  assert.equal((await call("runs.start", { workflowId: greeter.id, wait: true })).status, "succeeded");

  const second = await startServer(readSettings({ ...heddle.env, HEDDLE_PORT: "0" }), { roles: ["web"] });
  try {
    const elsewhere = rpcClient(second.url, { authorization: `Bearer ${ours.token}` });
    assert.equal((await elsewhere("runs.start", { workflowId: greeter.id, wait: true })).status, "succeeded");
    assert.equal((await elsewhere("demo.mailbox")).mails.length, 3);
  } finally {
    await second.stop();
  }
  assert.deepEqual(await said(ours, "sales"), ["Hello", "Hello", "Hello"]);
});

test("a workflow that updates the Salesforce record that triggered it does not trigger itself", async () => {
  const { id } = await publish(
    workflowSource(
      'triggers.salesforce.recordChanged({ object: "Opportunity" })',
      `await salesforce.updateRecord({ object: "Opportunity", id: trigger.record.Id, fields: { NextStep: now(), StageName: "Qualification" } });`,
    ),
  );
  for (const count of [1, 2]) {
    await call("demo.fire", { event: "closeDeal", input: { amount: count, account: "Acme" } });
    await succeeded(ours, id, count);
    await pollNow(heddle.platform, ours.tenantId, "salesforce");
    assert.equal((await listRuns(ours, id)).length, count);
  }
  assert.equal((await arrived(ours, "salesforce")).length, 2);
});

test("events from a connection that the publisher has lost start nothing, and are not lost", async () => {
  const workspace = await demoWorkspace(heddle);
  const author = await workspace.member("publisher");
  const polled = await author.publish(
    workflowSource('triggers.salesforce.recordChanged({ object: "Opportunity" })', "return 1;"),
  );
  const pushed = await author.publish(workflowSource("triggers.calls.callEnded({})", "return 1;"));
  for (const { id, app } of (await workspace.call("connections.list")).connections) {
    if (app === "salesforce" || app === "calls") await workspace.call("connections.update", { id, usableBy: [] });
  }
  await workspace.call("demo.fire", { event: "closeDeal", input: { amount: 1, account: "Acme" } });
  await workspace.call("demo.fire", { event: "endCall", input: {} });
  const [stopped] = await listRuns(workspace, pushed.id);
  assert.match(stopped.error.message, /may no longer use the connection/);
  assert.deepEqual(await listRuns(workspace, polled.id), []);
  await eventually(async () => (await workspace.call("alerts.list")).alerts.some(({ runId }) => runId === stopped.id));

  for (const { id } of [polled, pushed]) await workspace.call("workflows.publish", { id });
  await workspace.call("runs.resume", { id: stopped.id, onLatestVersion: true });
  await pollNow(heddle.platform, workspace.tenantId, "salesforce");
  for (const { id } of [polled, pushed]) await succeeded(workspace, id);
});

test("a filter whose value is missing stops the step, and never matches every record", async () => {
  const trigger = 'triggers.manual({ input: { type: "object", properties: { email: { type: "string" } } } })';
  for (const search of [
    'salesforce.findRecords({ object: "Lead", where: { Email: trigger.email } })',
    "desk.findRequests({ requester: trigger.email })",
  ]) {
    const { id } = await publish(workflowSource(trigger, `await ${search};`));
    const { status, error } = await call("runs.start", { workflowId: id, input: {}, wait: true });
    assert.equal(status, "failed");
    assert.match(error!.message, /Email|requester/);
  }
});

test("the stand-in model answers only while nothing real is connected", async () => {
  const { id } = await theirs.publish(
    workflowSource(
      "triggers.manual({})",
      'const sorted = await ai.classify({ input: "A bug in billing", labels: ["praise", "bug", "other"] }); return sorted.label;',
    ),
  );
  assert.equal((await theirs.call("runs.start", { workflowId: id, wait: true })).output, "bug");
  await theirs.call("connections.create", {
    connector: "calls",
    config: { source: "signed webhook", signingSecret: "a shared secret" },
  });
  assert.match((await theirs.call("runs.start", { workflowId: id, wait: true })).error!.message, /needs a model/);
});

test("switching off removes the demo and nothing else; switching on twice at once is harmless", async () => {
  await theirs.call("demo.disable");
  assert.deepEqual(
    (await theirs.call("connections.list")).connections.map(({ name }) => name),
    ["Calls"],
  );
  assert.equal((await theirs.call("desk.listRequests")).total, 0);
  await assert.rejects(theirs.call("demo.mailbox"), /Switch it on first/);

  await Promise.all([theirs.call("demo.enable"), theirs.call("demo.enable")]);
  assert.equal((await theirs.call("desk.listRequests")).total, 11);
  assert.equal((await call("demo.mailbox")).mails.length, 3);
  for (const { name } of (await theirs.call("demo.status")).systems)
    await theirs.call("demo.records", { system: name });
});

test("the desk's own fields and teams reach the checker, and a change to them reaches published workflows", async () => {
  const check = async (input: string) =>
    (
      await call("workflows.check", {
        source: workflowSource("triggers.manual({})", `await desk.createRequest({ title: "x", ${input} });`),
        publish: true,
      })
    ).diagnostics;
  assert.equal((await check("fields: { floor: 3 }"))[0]?.code, "unknown-input");
  await call("desk.saveField", { key: "floor", label: "Floor", type: "number" });
  assert.deepEqual(await check("fields: { floor: 3 }"), []);
  assert.equal((await check('fields: { office: "Paris" }'))[0]?.code, "invalid-value");
  assert.match(
    (await check('team: named("the network team")'))[0]!.message,
    /Network (Support|Infrastructure).*Network (Support|Infrastructure)/,
  );

  const { id } = await publish(
    workflowSource(
      "triggers.desk.requestChanged({})",
      `await desk.assignRequest({ request: trigger.request.id, team: named("Network Support") });
       await desk.updateRequest({ request: trigger.request.id, fields: { floor: (trigger.request.fields.floor ?? 0) + 1 } });`,
    ),
  );
  const team = (await call("desk.setup")).teams.find(({ name }) => name === "Network Support")!;
  await call("desk.saveTeam", { id: team.id, name: "NetOps" });
  const request = await call("desk.createRequest", { title: "100% loss \0 on port_7" });
  await call("desk.updateRequest", { id: request.id, status: "open" });
  await succeeded(ours, id);
  await pollNow(heddle.platform, ours.tenantId, "desk");
  assert.equal((await listRuns(ours, id)).length, 1);

  const { requests } = await call("desk.listRequests", { text: "100% PORT_7", team: team.id, status: ["open"] });
  assert.deepEqual(
    requests.map((one) => [one.title, one.team?.name, one.fields.floor]),
    [[request.title, "NetOps", 1]],
  );
  assert.equal((await call("desk.listRequests", { text: "1%s" })).total, 0);
  await assert.rejects(call("desk.remove", { kind: "team", id: team.id }), /unfinished requests/);
  await assert.rejects(theirs.call("desk.getRequest", { id: request.id }), /no request/);

  await call("desk.remove", { kind: "field", id: "floor" });
  assert.match(
    (await call("alerts.list")).alerts.find((alert) => alert.workflowId === id)!.message,
    /has no field “Floor”/,
  );
});

test("a form refuses what is missing or malformed, and names the field", async () => {
  const submit = (answers: Record<string, string>) => call("desk.submitForm", { form: "newEmployee", answers });
  await assert.rejects(submit({ firstName: "Ana" }), /Fill in "Last name"/);
  await assert.rejects(
    submit({ firstName: "Ana", lastName: "Ruiz", email: "ana" }),
    /"Work email" must be an email address/,
  );
  await assert.rejects(submit({ nickname: "Ana" }), /no field "nickname"/);
});

test("only the oldest of a long log is trimmed", async () => {
  const mails = Array.from({ length: 5000 }, (_, index) => ({
    tenantId: ours.tenantId,
    kind: "mail",
    id: `filler-${index}`,
    data: "{}",
  }));
  const count = (where: object) => heddle.platform.db.tenant(ours.tenantId, (tx) => tx.demoRecord.count({ where }));
  await heddle.platform.db.tenant(ours.tenantId, (tx) => tx.demoRecord.createMany({ data: mails }));
  const before = await count({});
  await trimDemoLogs(heddle.platform);
  assert.deepEqual([await count({}), await count({ id: { startsWith: "filler-" } })], [before - 3, 5000]);
});
