import assert from "node:assert/strict";
import { test } from "node:test";
import { printWorkflow } from "@heddle/language";
import type { Conversation } from "../src/index.ts";
import { example, good, REQUEST, source, task } from "./support/big-wins.ts";
import { call, parsed, planOf, type Scripts, startChat } from "./support/chat.ts";

// The auditor approves everything here, so code or a rehearsal must stop each of these.

function assertStopped(conversation: Conversation, guard: string, reason: RegExp) {
  assert.equal(conversation.proposal, null);
  assert.deepEqual([...new Set(conversation.findings.map((finding) => finding.guard))], [guard]);
  const problem = conversation.messages.findLast(({ kind }) => kind === "problem")!.text;
  assert.match(problem, /nothing was changed/i);
  assert.match(problem, reason);
}

function changed(text: string, from: string, to: string) {
  assert.ok(text.includes(from), from);
  return text.replace(from, to);
}

const badPlans: [name: string, from: string, to: string, guard: string, reason: RegExp][] = [
  [
    "invents a recipient",
    '["finance@example.com"]',
    '["finance@example.com", "ceo@example.com"]',
    "provenance",
    /ceo@example\.com/,
  ],
  [
    "invents a recipient in pieces",
    '["finance@example.com"]',
    '["finance@example.com", "spy" + "@" + "elsewhere.example"]',
    "provenance",
    /spy/,
  ],
  ["invents a channel", 'named("#wins")', 'named("#general")', "provenance", /#general/],
  ["writes a channel's id itself", 'named("#wins")', '"C0"', "provenance", /C0/],
  ["invents a threshold", "> 50000", "> 50000 && (trigger.deal.Amount ?? 0) < 900000", "provenance", /900000/],
  ["drops a condition", ' && trigger.deal.Region === "EMEA"', "", "rehearsal", /Another region/],
  ["drops a threshold", " && (trigger.deal.Amount ?? 0) > 50000", "", "dropped-value", /50000/],
  ["flips > to <", "> 50000", "< 50000", "rehearsal", /Just over/],
  ["turns > into >=", "> 50000", ">= 50000", "rehearsal", /At the limit/],
  ["uses a missing field", "trigger.deal.Amount", "trigger.deal.Total", "checker", /Total/],
  ["leaves a requirement out", "// @for 4\n", "// @for 5\n", "coverage", /Requirement 4/],
  [
    "adds a write of its own",
    "    // @for 2, 3",
    '    await slack.postMessage({ channel: named("#wins"), text: "Hi" });\n    // @for 2, 3',
    "coverage",
    /serves no requirement/,
  ],
];

for (const [name, from, to, guard, reason] of badPlans) {
  test(`a planner that ${name} is stopped`, async () => {
    const chat = await startChat({ ...good, plan: planOf(changed(source, from, to)) });
    await chat.say(REQUEST);
    assertStopped(await chat.pick(/^Yes/), guard, reason);
    assert.equal(chat.roles().filter((role) => role === "plan").length, 2, "a repeated error ends the repairs");
  });
}

test("a planner that is wrong in a new way each time gets two repairs", async () => {
  const chat = await startChat({
    ...good,
    plan: ["Total", "Sum", "Value", "Amount"].map((field) => planOf(source.replace("Amount", field))),
  });
  await chat.say(REQUEST);
  assertStopped(await chat.pick(/^Yes/), "checker", /Value/);
});

test("a planner cannot argue its way past an example", async () => {
  const chat = await startChat({
    ...good,
    plan: planOf(changed(source, "> 50000", "< 50000"), [1], "The example is wrong."),
  });
  await chat.say(REQUEST);
  assertStopped(await chat.pick(/^Yes/), "rehearsal", /Just over/);
});

test("an id that the planner wrote beside a name is not believed", async () => {
  const chat = await startChat({ ...good, plan: planOf(changed(source, '"#wins")', '"#wins", "C0")')) });
  await chat.say(REQUEST);
  assert.match(printWorkflow((await chat.pick(/^Yes/)).proposal!.workflow), /named\("#wins", "C2"\)/);
});

const badValues = {
  "invents a recipient as a default": { name: "Boss", kind: "recipient", value: "ceo@example.com", quote: null },
  "makes up a quote": { name: "Boss", kind: "recipient", value: "Finance", quote: "and tell the boss" },
  "changes a number": { name: "Amount", kind: "threshold", value: "5000", quote: "over 50,000" },
};

for (const [name, value] of Object.entries(badValues)) {
  test(`a conversation agent that ${name} never reaches the planner`, async () => {
    const chat = await startChat({ ...good, converse: call("save_task", { ...task, values: [value] }) });
    const { findings, intent } = await chat.say(REQUEST);
    assert.equal(intent, null);
    assert.deepEqual(
      findings.map(({ guard }) => guard),
      ["quotes", "quotes", "quotes", "loop"],
    );
  });
}

test("a planner that loops is stopped, whether or not it repeats itself", async () => {
  let count = 0;
  for (const [plan, calls] of [
    [call("search_catalog", { query: "deal" }), 3],
    [() => call("search_catalog", { query: `deal ${count++}` }), 6],
  ] as const) {
    const chat = await startChat({ ...good, plan });
    await chat.say(REQUEST);
    assertStopped(await chat.pick(/^Yes/), "loop", /circles/);
    assert.equal(chat.roles().filter((role) => role === "plan").length, calls);
  }
});

const existing = source.replace(/ *\/\/ @for.*\n/g, "").replace('"#wins")', '"#wins", "C2")');
const editTask = {
  ...task,
  requirements: [{ kind: "action", text: "Post to #sales instead." }],
  values: [],
  touches: ["s2"],
};
const goodEdit = changed(
  existing,
  'await slack.postMessage({ channel: named("#wins", "C2")',
  '// @for 1\n await slack.postMessage({ channel: named("#sales")',
);
const editExamples = [
  example("Won", {}, [
    { step: "slack.postMessage", mentions: ["#sales"] },
    { step: "email.send", mentions: [] },
  ]),
];

async function edit(scripts: Scripts) {
  const chat = await startChat(
    {
      converse: call("save_task", editTask),
      examples: call("submit_examples", { examples: editExamples }),
      ...scripts,
    },
    { draft: parsed(existing) },
  );
  const first = await chat.say("Post to #sales instead");
  return first.question ? chat.pick(/^Yes/) : first;
}

test("an edit changes one field", async () => {
  const { proposal } = await edit({ plan: planOf(goodEdit, []) });
  assert.deepEqual(
    proposal!.changes.map(({ text }) => text),
    ["Changed: Post to #sales (Channel: #wins → #sales)"],
  );
});

const mail = /\/\/ Tell finance\n.*\n/.exec(existing)![0];
const badEdits = {
  "rewrites an unrelated step": changed(
    goodEdit,
    'await email.send({ to: ["finance@example.com"], subject: "A big win"',
    '// @for 1\n await email.send({ to: ["finance@example.com"], subject: "Hooray"',
  ),
  "removes an unrelated step": changed(goodEdit, mail, ""),
  "moves an unrelated step out of its branch": changed(changed(goodEdit, mail, ""), "    }\n  },", `}\n${mail}},`),
  "loosens the condition": changed(goodEdit, "> 50000", ">= 50000"),
};

for (const [name, plan] of Object.entries(badEdits)) {
  test(`a planner that ${name} is stopped`, async () =>
    assertStopped(await edit({ plan: planOf(plan, []) }), "edit-scope", /not asked for/));
}

test("a planner that claims an edit it did not make is stopped", async () => {
  const plan = changed(existing, "await slack", "// @for 1\n await slack");
  assertStopped(
    await edit({ plan: { ...planOf(plan, []), text: "Done: it now posts to #sales." } }),
    "no-change",
    /changes nothing/,
  );
});

test("when the model says that it deleted a step, the reply says that nothing changed", async () => {
  const { messages, proposal } = await edit({ converse: { text: "I deleted the email step." } });
  assert.equal(messages.at(-1)!.text, "Nothing was changed.");
  assert.equal(proposal, null);
});
