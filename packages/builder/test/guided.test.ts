import assert from "node:assert/strict";
import { test } from "node:test";
import { rehearse } from "@heddle/engine";
import { type Json, printWorkflow, type ScriptedResults, walkNodes } from "@heddle/language";
import { source } from "./support/big-wins.ts";
import { ai, catalog } from "./support/catalog.ts";
import { parsed, startChat } from "./support/chat.ts";

type Chat = Awaited<ReturnType<typeof startChat>>;

/** A pattern is clicked, and a text is typed. */
async function answer(chat: Chat, ...answers: (RegExp | string)[]) {
  for (const given of answers) await (typeof given === "string" ? chat.say(given) : chat.pick(given));
  return chat.view();
}

async function writes(chat: Chat, trigger: Json, results?: ScriptedResults) {
  const { calls, error } = await rehearse({ workflow: chat.view().proposal!.workflow, catalog, trigger, results });
  assert.equal(error, null);
  return calls.filter(({ effect }) => effect !== "read").map(({ input }) => input);
}

for (const [request, field] of [
  ["when a webhook arrives, post its message to the sales channel", "message"],
  ["Slack: sales gets each webhook's headline", "headline"],
] as const) {
  test(`“${request}” needs only a click on each question`, async () => {
    const chat = await startChat(null);
    assert.match((await chat.say(request)).messages[1]!.text, /guided mode.*Settings/);
    await answer(chat, /^Webhook/, /Post a message/);
    assert.equal(chat.view().question!.choices[0]!.label, "#sales");
    await answer(chat, /#sales/, new RegExp(field), /That's all/);
    assert.deepEqual(await writes(chat, { body: { [field]: "Hello" } }), [{ channel: "C1", text: "Hello" }]);
  });
}

test("a schedule is asked in words, and keeps the person's zone", async () => {
  const chat = await startChat(null);
  await answer(chat, "every weekday at 8:30 email me the deals", /schedule/);
  for (const expected of ["Every weekday", "08:30"]) {
    assert.equal(chat.view().question!.choices[0]!.label, expected);
    await chat.pick(new RegExp(expected));
  }
  const { proposal } = await answer(
    chat,
    /Find deals/,
    /Add a step/,
    /Send an email/,
    /admin@example/,
    "Open deals",
    /Name, one on each line/,
    /condition/,
    /Find deals result$/,
    /has any/,
    /That's all/,
  );
  assert.match(printWorkflow(proposal!.workflow), /timeZone: "Europe\/Warsaw", cron: "30 8 \* \* 1-5"/);
  const found = (...names: string[]) => ({ "crm.findDeals": { output: names.map((Name) => ({ Name })) } });
  assert.deepEqual(await writes(chat, {}, found("A", "B")), [
    { to: ["admin@example.com"], subject: "Open deals", text: "A\nB" },
  ]);
  assert.deepEqual(await writes(chat, {}, found()), []);
});

test("conditions, a typed name with two matches, and text with values in it", async () => {
  const chat = await startChat(null);
  await answer(
    chat,
    "when a deal changes and its amount is under 5,000, post in Slack",
    /Deal changed/,
    /Post a message/,
  );
  assert.match((await chat.say("network")).question!.text, /More than one channel/);
  assert.match(
    (await answer(chat, /support/, "Small: {{trigger.deal.Nmae}}")).question!.text,
    /Nmae[^]*what should “Message” be/,
  );
  await answer(chat, "Small: {{trigger.deal.Name}}", /condition/, /Amount/, /less than/, /5,000/, /That's all/);
  assert.deepEqual(await writes(chat, { deal: { Name: "A", Amount: 10 } }), [{ channel: "C3", text: "Small: A" }]);
  for (const Amount of [5000, null]) assert.deepEqual(await writes(chat, { deal: { Name: "A", Amount } }), []);
});

test("a loop over a list", async () => {
  const chat = await startChat(null);
  await answer(
    chat,
    "find deals and post each to sales",
    /by hand/,
    /Find deals/,
    /Repeat for each/,
    /Find deals/,
    /Post a message/,
    /#sales/,
    /Entry › Name/,
    /That's all/,
  );
  assert.equal((await writes(chat, {}, { "crm.findDeals": { output: [{ Name: "A" }, { Name: "B" }] } })).length, 2);
});

test("a bad address is asked for again, and an approval guards what follows it", async () => {
  const chat = await startChat(null, { draft: parsed(source.replace('"#wins")', '"#wins", "C2")')) });
  await answer(chat, "change it", /Change a step/, /^Email/, /Set or change a field/, /^To/);
  assert.match((await chat.say("nobody")).question!.text, /email[^]*what should “To” be/);
  await answer(
    chat,
    "a@example.com, b@example.com",
    /Change another/,
    /^Post/,
    "approval",
    /Ask for approval/,
    /admin@example/,
    "Go on?",
    /That's all/,
  );
  const deal = { Name: "A", Amount: 60000, StageName: "Closed Won", Region: "EMEA" };
  assert.deepEqual((await writes(chat, { deal }))[2]!.to, ["a@example.com", "b@example.com"]);
  assert.equal((await writes(chat, { deal }, { "approval.request": { output: { approved: false } } })).length, 2);
});

/** Takes the first choice until there is a proposal. */
async function firstChoices(chat: Chat) {
  for (let asked = 0; chat.view().question; asked++) {
    assert.ok(asked < 16, chat.view().question!.text);
    assert.doesNotMatch(JSON.stringify(chat.view().question), /\{\{/);
    await chat.pick(/./);
  }
  return chat.view().proposal!;
}

for (const [when, schedule] of [
  ["On Mondays and Thurs at 9 London time", 'timeZone: "Europe/London", cron: "0 9 * * 1,4"'],
  ["every weekday at 9am and 3pm", 'cron: "0 9,15 * * 1-5"'],
  ["on the 15th at noon", 'cron: "0 12 15 * *"'],
  ["the last day of the month, at 7 in the evening", 'cron: "0 19 L * *"'],
]) {
  test(`“${when}” keeps every day, time and recipient`, async () => {
    const chat = await startChat(null);
    await chat.say(`${when} email a@example.com and b@example.com "Time sheets"`);
    await answer(chat, /./, /./, /./, /Send an email/, /./, /./, "Please");
    const { workflow, concerns } = await firstChoices(chat);
    assert.ok(printWorkflow(workflow).includes(schedule!), printWorkflow(workflow));
    const [{ to, subject }] = await writes(chat, {});
    assert.deepEqual([to.toSorted(), subject, concerns], [["a@example.com", "b@example.com"], "Time sheets", []]);
  });
}

test("each step, place and condition of a request is offered before it is done", async () => {
  const chat = await startChat(null);
  await chat.say("When a deal over $50k is won, post its name in #wins and #sales, unless it is in EMEA");
  assert.deepEqual((await firstChoices(chat)).concerns, []);
  const deal = { Name: "A", Amount: 50001, StageName: "Closed Won", Region: "Americas" };
  assert.deepEqual(await writes(chat, { deal }), [
    { channel: "C1", text: "A" },
    { channel: "C2", text: "A" },
  ]);
  for (const other of [{ Amount: 50000 }, { StageName: "Closed Lost" }, { Region: "EMEA" }])
    assert.deepEqual(await writes(chat, { deal: { ...deal, ...other } }), []);
});

test("a person can go back, change their mind in words, and name fields in brackets", async () => {
  const chat = await startChat(null);
  await answer(
    chat,
    "when a deal changes post in #sales",
    /Webhook/,
    "undo",
    /Deal changed/,
    /Post a message/,
    /#sales/,
  );
  assert.equal((await chat.say("[NEW] [Nmae]")).question!.choices[0]!.label, "Event › Deal › Name");
  await answer(chat, /Name/, "actually, #wins instead", /Change “Channel” to “#wins”/, /That's all/);
  assert.deepEqual(await writes(chat, { deal: { Name: "A" } }), [{ channel: "C2", text: "[NEW] A" }]);
});

test("a bracket that could mean several fields, or none, is asked about", async () => {
  const chat = await startChat(null);
  await answer(
    chat,
    "when a deal changes, find deals and post each in #sales",
    /Deal changed/,
    /Find deals/,
    /Repeat for each/,
    /Find deals/,
    /Post a message/,
    /#sales/,
  );
  assert.match(
    (await chat.say("[their name] [Budget] [deal name] [docs](https://example.com)")).question!.text,
    /Budget/,
  );
  await answer(chat, /as text/, /That's all/);
  const results = { "crm.findDeals": { output: [{ Name: "B" }] } };
  assert.equal(
    (await writes(chat, { deal: { Name: "A" } }, results))[0]!.text,
    "B [Budget] A [docs](https://example.com)",
  );

  const named = { type: "object", properties: { name: { type: "string" } }, required: ["name"] };
  const people = { type: "object", properties: { host: named, account: named }, required: ["host", "account"] };
  const apps = catalog.apps.map((app) =>
    app.name === "calls" ? { ...app, triggers: [{ ...app.triggers[0]!, output: people }] } : app,
  );
  const call = await startChat(null, { tools: { catalog: async () => ({ apps }) } });
  const { question } = await answer(
    call,
    "when a call ends post in #sales",
    /Call ended/,
    /Post a message/,
    /#sales/,
    "Met [name]",
  );
  assert.match(question!.text, /Which field do you mean by \[name\]/);
  const { proposal } = await answer(call, /Account/, /That's all/);
  assert.match(printWorkflow(proposal!.workflow), /Met \$\{trigger\.account\.name\}/);
});

for (const [when, trigger, material] of [
  ["a call ends", /Call ended/, "trigger"],
  ["a webhook arrives", /^Webhook/, "trigger.body"],
] as const) {
  test(`when ${when}, an AI step is given something to work on`, async () => {
    const chat = await startChat(null, { tools: { catalog: async () => ({ apps: [...catalog.apps, ai] }) } });
    await answer(
      chat,
      `when ${when}, summarize it and post the summary in #sales`,
      trigger,
      /Write text/,
      /./,
      /./,
      /Post a message/,
      /#sales/,
      /Write result/,
    );
    const { workflow, concerns } = await firstChoices(chat);
    assert.ok(
      printWorkflow(workflow).includes(`{ prompt: "Summarize it", input: ${material} }`),
      printWorkflow(workflow),
    );
    assert.deepEqual(concerns, []);
  });
}

test("material that no step has found yet is offered, with the step that finds it", async () => {
  const chat = await startChat(null, { tools: { catalog: async () => ({ apps: [...catalog.apps, ai] }) } });
  await answer(
    chat,
    "summarize the deals",
    /by hand/,
    "AI",
    /Write text/,
    /Summarize the deals/,
    /result of “Find deals”/,
  );
  const { workflow } = (await answer(chat, /^All of/, /That's all/)).proposal!;
  assert.match(printWorkflow(workflow), /input: findDealsResult/);
});

test("a channel with no verb means a post, which reaches everyone there, and a verb finds its state", async () => {
  const chat = await startChat(null);
  const { question } = await answer(
    chat,
    "when we lose a deal, let everyone in the sales channel know its name",
    /Deal changed/,
  );
  assert.match(question!.choices[0]!.label, /Post a message/);
  assert.deepEqual((await firstChoices(chat)).concerns, []);
  assert.equal((await writes(chat, { deal: { Name: "A", StageName: "Closed Lost" } })).length, 1);
  assert.deepEqual(await writes(chat, { deal: { Name: "A", StageName: "Closed Won" } }), []);
});

test("a word that two states share offers each, and both; the name leaves data out", async () => {
  const chat = await startChat(null);
  await answer(chat, "when a call ends, email the host", /Call ended/, /Send an email/, /Host/, "Hi there!", "Thanks!");
  assert.equal((await firstChoices(chat)).workflow.name, "Call ended: send an email");

  const deal = await startChat(null);
  const { question } = await answer(
    deal,
    "when a deal closes, post in #sales",
    /Deal changed/,
    /Post a message/,
    /#sales/,
    "Done!",
  );
  assert.deepEqual(
    question!.choices.slice(0, 3).map(({ label }) => label.split(" is ")[1]),
    ["“Closed Won”", "“Closed Lost”", "“Closed Won” or “Closed Lost”"],
  );
});

test("what no step does is said plainly, and kept for admins", async () => {
  const chat = await startChat(null);
  const { question } = await answer(
    chat,
    "when a deal changes, fax the lawyers",
    /Deal changed/,
    /not here|None of these/,
  );
  assert.match(question!.text, /no step for “fax the lawyers”, so I cannot build that/);
  assert.deepEqual(chat.state().gaps, ["fax the lawyers"]);
});

test("after drift, it asks about just the test and the input that broke", async () => {
  const draft = parsed(source.replace('"#wins")', '"#old", "C9")').replace("deal.Region", "deal.Area"));
  const nodeId = [...walkNodes(draft.steps)][1]!.id;
  const gone = {
    code: "unresolved",
    severity: "error",
    message: '"#old" no longer exists.',
    nodeId,
    input: "channel",
  } as const;
  const chat = await startChat(null, { draft, tools: { drift: async () => [gone] } });
  const { question } = await chat.say(`Mend this workflow: ${gone.message}`);
  assert.deepEqual(question!.choices.filter(({ label }) => label.startsWith("Replace")).length, 1);
  const next = await answer(chat, /area/, /Region/, /^is$/, /EMEA/);
  assert.match(next.question!.text, /no longer exists[^]*“Channel”/);
  assert.deepEqual((await answer(chat, /#sales/, /That's all/)).proposal!.concerns, []);
  const deal = { Name: "A", Amount: 60000, StageName: "Closed Won", Region: "EMEA" };
  assert.equal((await writes(chat, { deal }))[0]!.channel, "C1");
  assert.deepEqual(await writes(chat, { deal: { ...deal, Amount: 1 } }), []);
});
