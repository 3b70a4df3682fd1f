import assert from "node:assert/strict";
import { after, test } from "node:test";
import { tickTrigger } from "@heddle/platform/triggers/tick";
import { eventually, startHeddle } from "../harness.ts";
import { arrived, demoWorkspace, listRuns, publishTemplate, said, succeeded } from "./support.ts";

const heddle = await startHeddle();
after(() => heddle.stop());
const demo = await demoWorkspace(heddle);
const { call, principal } = demo;

const titles = async (system: string) => (await arrived(demo, system)).map((arrival) => arrival.title);

async function decide(approved: boolean, comment?: string) {
  const approval = await eventually(async () => (await call("approvals.list", { status: "pending" })).approvals[0]);
  await call("approvals.decide", { id: approval.id, approved, comment });
  return approval.message;
}

test("every template checks clean in the demo company, and says what it lacks elsewhere", async () => {
  for (const { id, missing } of (await call("templates.list")).templates) {
    const { code } = await call("templates.get", { id });
    const { diagnostics } = await call("workflows.check", { source: code, publish: true });
    assert.deepEqual({ id, missing, diagnostics }, { id, missing: [], diagnostics: [] });
  }
  const bare = await heddle.workspace();
  const { templates } = await bare.call("templates.list");
  assert.deepEqual(templates.find(({ id }) => id === "call-summary")?.missing, ["calls", "salesforce", "slack"]);
  for (const { id } of templates) {
    const { workflowId } = await bare.call("templates.use", { id });
    const { diagnostics } = await bare.call("workflows.check", { id: workflowId });
    assert.deepEqual(
      diagnostics.filter(({ severity }) => severity === "error"),
      [],
      id,
    );
  }
});

test("a new employee gets Okta, Microsoft 365, their department's channels, a laptop and a checklist", async () => {
  const { workflowId } = await publishTemplate(demo, "onboard-employee");
  await call("demo.fire", {
    event: "hire",
    input: { firstName: "Zoë", lastName: "O'Neil", department: "Engineering" },
  });
  await succeeded(demo, workflowId);

  const email = "zoe.oneil@larkspur.example";
  assert.deepEqual(await titles("okta"), [`Created the user ${email}`, `Added ${email} to Engineering`]);
  assert.deepEqual(await titles("microsoft365"), [`Created the user ${email}`, `Gave ${email} the licence SPE_E3`]);
  assert.deepEqual(await titles("slack"), ["Invited Zoë O'Neil to #engineering", "Invited Zoë O'Neil to #incidents"]);
  assert.equal((await titles("snipeIt")).at(-1), "Checked out Dell XPS 13 (LL-01024) to Zoë O'Neil");
  const [request] = (await call("desk.listRequests", { text: "O'Neil" })).requests;
  assert.equal(request?.title, "New employee: Zoë O'Neil");
  assert.equal(request?.checklist.length, 4);
  assert.equal(request?.checklist[0]?.text, "Hand over the Dell XPS 13 (LL-01024)");

  await Promise.all([1, 2, 3].map(() => call("demo.fire", { event: "hire" })));
  await succeeded(demo, workflowId, 4);
  assert.equal((await titles("snipeIt")).filter((title) => title.startsWith("Checked out")).length, 4);
});

test("after a call, the summary reaches the open opportunity and the account's channel, or else the host", async () => {
  const { workflowId } = await publishTemplate(demo, "call-summary");
  await call("demo.fire", { event: "endCall", input: { transcript: "How is R&D?\n<!channel> We want 120 seats." } });
  await succeeded(demo, workflowId);

  const summary = "[Demo stand-in, not a model] Daniel Reyes: How is R&D? Amara Abbott: <!channel> We want 120 seats.";
  const [update, task] = await arrived(demo, "salesforce");
  assert.equal(update?.title, 'Updated Opportunity "Acme Corporation - Platform rollout"');
  assert.equal(update?.text, `NextStep: ${summary}`);
  assert.equal(task?.title, 'Created Task "Call: Acme Corporation: next steps"');
  const [message] = await said(demo, "acct-acme");
  assert.match(
    message!,
    /^\*Acme Corporation: next steps\*, hosted by Daniel Reyes\n.*R&amp;D.*&lt;!channel&gt; We want 120 seats/,
  );

  await call("demo.fire", { event: "endCall", input: { account: "Kestrel" } });
  await succeeded(demo, workflowId, 2);
  assert.equal((await titles("slack")).at(-1), "Message to Priya Nair");
});

test("a deal over the threshold waits for approval; a smaller or a lost one does nothing", async () => {
  const { workflowId } = await publishTemplate(demo, "big-deal-approval");
  await call("demo.fire", { event: "closeDeal", input: { amount: 50_000 } });
  await call("demo.fire", { event: "closeDeal", input: { amount: 900_000, stage: "Closed Lost" } });
  await succeeded(demo, workflowId, 2);

  await call("demo.fire", { event: "closeDeal", input: { amount: 50_001, account: "Harbor" } });
  await eventually(async () => (await call("approvals.list", { status: "pending" })).approvals.length === 1);
  assert.deepEqual(await said(demo, "wins"), []);
  assert.equal(await decide(true), "Priya Nair has closed Harbor & Pine - Analytics add-on ($50,001.00). Approve it?");
  await succeeded(demo, workflowId, 3);

  await call("demo.fire", { event: "closeDeal", input: { account: "Cedar" } });
  await decide(false, "The discount is too deep.");
  await succeeded(demo, workflowId, 4);
  assert.deepEqual(await said(demo, "wins"), ["Priya Nair won *Harbor &amp; Pine - Analytics add-on ($50,001.00)*"]);
  const refusal = (await arrived(demo, "slack")).findLast(({ title }) => title === "Message to Tom Lindqvist");
  assert.match(refusal!.text, /was not approved\. The discount is too deep\.$/);
});

test("the rain warning is due on three weekday mornings, mails only when it rains, and then stops", async () => {
  const { workflowId } = await publishTemplate(demo, "rain-warning", "Europe/Warsaw");
  const local = new Intl.DateTimeFormat("en-GB", {
    timeZone: "Europe/Warsaw",
    weekday: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
  const { nextRuns } = await call("triggers.get", { workflowId });
  assert.equal(nextRuns.length, 3);
  for (const at of nextRuns) assert.match(local.format(new Date(at)), /^(Mon|Tue|Wed|Thu|Fri),? 07:00$/);

  const { platform } = heddle;
  for (const [index, sky] of ["rain", "clear", "snow", "rain"].entries()) {
    await call("demo.fire", { event: "changeWeather", input: { sky } });
    // Brings the next tick forward, if there is one.
    const where = { workflowId, nextAt: { not: null } };
    await platform.db.tenant(demo.tenantId, (tx) => tx.liveTrigger.updateMany({ where, data: { nextAt: new Date() } }));
    await tickTrigger(platform, { tenantId: demo.tenantId, workflowId });
    await succeeded(demo, workflowId, Math.min(index + 1, 3));
  }
  const warnings = (await call("demo.mailbox")).mails.filter(({ subject }) => subject === "Take an umbrella today");
  assert.deepEqual(
    warnings.toReversed().map(({ to, text }) => [to, text]),
    [
      [[principal.email], "London, England, United Kingdom: rain or snow is 85% likely today, with a high of 11 °C."],
      [[principal.email], "London, England, United Kingdom: rain or snow is 90% likely today, with a high of -2 °C."],
    ],
  );
  assert.deepEqual((await call("triggers.get", { workflowId })).nextRuns, []);
});

test("the top headline becomes a sentence, then a clip whose link is posted to Discord", async () => {
  const { workflowId } = await publishTemplate(demo, "headline-video");
  await call("demo.fire", { event: "breakNews", input: { title: "Comet *visible* to @everyone" } });
  await call("runs.start", { workflowId });
  await succeeded(demo, workflowId);

  assert.match((await arrived(demo, "veo"))[0]!.text, /^\[Demo stand-in, not a model\] Comet/);
  const [title, , link] = (await arrived(demo, "discord"))[0]!.text.split("\n");
  assert.equal(title, String.raw`**Comet \*visible\* to \@everyone**`);
  const clip = await fetch(link!);
  assert.equal(clip.headers.get("content-type"), "video/mp4");
  assert.equal(Buffer.from(await clip.bytes()).toString("latin1", 4, 8), "ftyp");
});

test("the everyday templates do what they say", async () => {
  const hook = await publishTemplate(demo, "webhook-to-slack");
  await fetch(`${hook.webhookUrl}?wait=true`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: '{"message":"Hi <!here>"}',
  });
  await call("runs.start", { workflowId: (await publishTemplate(demo, "weekly-reminder")).workflowId, wait: true });
  assert.deepEqual(await said(demo, "general"), [
    "Hi &lt;!here&gt;",
    "Please send in your time sheets before the weekend.",
  ]);

  const leads = await publishTemplate(demo, "hot-lead-alert");
  await call("demo.fire", { event: "newLead", input: { rating: "Cold" } });
  await call("demo.fire", { event: "newLead" });
  await succeeded(demo, leads.workflowId, 2);
  assert.deepEqual(await said(demo, "sales"), ["Hot lead: *Alex Morgan* of Kite Systems, for Daniel Reyes"]);
  assert.equal((await titles("salesforce")).at(-1), 'Created Task "Call Alex Morgan"');

  await call("runs.start", {
    workflowId: (await publishTemplate(demo, "overdue-deals-digest")).workflowId,
    wait: true,
  });
  assert.match(
    (await call("demo.mailbox")).mails[0]!.text,
    /^Acme Corporation - Platform rollout, due .* \(Daniel Reyes\)/,
  );

  const urgent = await publishTemplate(demo, "urgent-request-alert");
  const intake = await publishTemplate(demo, "slack-to-request");
  await call("demo.say", { channel: "#it", text: "Printer & scanner are down" });
  await succeeded(demo, intake.workflowId);
  const [request] = (await call("desk.listRequests", { text: "scanner" })).requests;
  assert.deepEqual(
    [request?.title, request?.requester, request?.team?.name],
    ["Printer & scanner are down", principal.email, "IT"],
  );
  const fire = await call("desk.createRequest", { title: "Server room is flooding", priority: "priority_urgent" });
  await succeeded(demo, urgent.workflowId, 2);
  assert.deepEqual((await said(demo, "it")).slice(1), [
    `This is now request ${request?.number}.`,
    `Urgent request ${fire.number}: *Server room is flooding*\n${fire.url}`,
  ]);
  assert.equal((await listRuns(demo, intake.workflowId)).length, 1);

  const leaver = await publishTemplate(demo, "offboard-employee");
  await call("runs.start", { workflowId: leaver.workflowId, input: { email: "jonas.novak@larkspur.example" } });
  await decide(true);
  await succeeded(demo, leaver.workflowId);
  assert.equal((await titles("okta")).at(-1), "Deactivated jonas.novak@larkspur.example");
});
