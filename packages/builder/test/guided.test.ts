import assert from "node:assert/strict";
import { test } from "node:test";
import { rehearse } from "@heddle/engine";
import { type Json, printWorkflow, type ScriptedResults } from "@heddle/language";
import { source } from "./support/big-wins.ts";
import { catalog } from "./support/catalog.ts";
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
  await answer(chat, "Small: {{trigger.deal.Name}}", /condition/, /Amount/, /less than/, /5000/, /That's all/);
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
  await answer(chat, "change it", /Change a step/, /^Email/, /Set another field/, /^To/);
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
