import assert from "node:assert/strict";
import { test } from "node:test";
import { rehearse } from "@heddle/engine";
import { applyEdits, printWorkflow, toExpression, walkNodes } from "@heddle/language";
import { applyProposal } from "../src/index.ts";
import { example, examples, good, REQUEST, source, task } from "./support/big-wins.ts";
import { catalog } from "./support/catalog.ts";
import { call, parsed, planOf, startChat } from "./support/chat.ts";

const lastText = (conversation: { messages: { text: string }[] }) => conversation.messages.at(-1)!.text;
const oneExample = (event: object, calls: object[]) =>
  call("submit_examples", {
    examples: [{ name: "It runs", requirements: [2], event: JSON.stringify(event), results: [], calls }],
  });
const posts = [{ step: "slack.postMessage", mentions: [] }];
const posting = (trigger: string, channel: string) =>
  `export default workflow({ name: "Post", trigger: ${trigger}, async run(trigger) {\n// @for 2\nawait slack.postMessage({ channel: named("${channel}"), text: "Hello" });\n} });`;
const postingTask = (values: object[] = []) =>
  call("save_task", {
    ...task,
    requirements: [
      { kind: "trigger", text: "It starts." },
      { kind: "action", text: "Post." },
    ],
    values,
  });

test("a clear request takes four calls, is built while the person reads, and is proposed once they agree", async () => {
  const chat = await startChat(good);
  const reading = await chat.say(REQUEST);
  assert.equal(reading.proposal, null);
  assert.ok(reading.stages.every(({ status }) => status === "done"));
  const { proposal, findings } = await chat.pick(/^Yes/);
  assert.deepEqual(chat.roles().sort(), ["audit", "converse", "examples", "plan"]);
  assert.deepEqual(findings, []);
  assert.deepEqual(proposal!.requirements[3], {
    number: 4,
    text: "Post the deal to #wins.",
    steps: [{ nodeId: proposal!.outline[2]!.nodeId, text: "Post to #wins" }],
    rehearsals: examples.map(({ name }) => name),
  });
  assert.deepEqual(
    proposal!.rehearsals.map(({ passed, calls }) => [passed, calls.length]),
    [
      [true, 2],
      [true, 0],
      [true, 0],
    ],
  );
  assert.equal(proposal!.workflow.tests.length, 3);
  assert.equal(proposal!.usage.calls, 4);
});

test("the planner never sees the chat, and the examples' author never sees a condition", async () => {
  const chat = await startChat(good);
  await chat.say(`${REQUEST}. My cat is called Biscuit.`);
  const seen = (role: string) => chat.requests.find((request) => request.role === role)!.text;
  assert.doesNotMatch(seen("plan"), /Biscuit/);
  assert.doesNotMatch(seen("examples"), /Biscuit|> 50000|Tell the team/);
  assert.match(seen("audit"), /Biscuit/);
});

test("a plan that names a missing field is repaired", async () => {
  const chat = await startChat({ ...good, plan: [planOf(source.replace("Amount", "Amout")), planOf(source)] });
  await chat.say(REQUEST);
  const { proposal, findings } = await chat.pick(/^Yes/);
  assert.equal(proposal!.status, "waiting");
  assert.deepEqual(
    findings.map(({ guard, code }) => [guard, code]),
    [["checker", "unknown-field"]],
  );
  assert.match(chat.requests.findLast(({ role }) => role === "plan")!.text, /Line 6: .*Amout.*Amount/);
});

test("in another language, the task is confirmed in that language, and the planner still sees the general triggers", async () => {
  const confirmation = { question: "Stimmt das?", yes: "Ja", change: "Etwas ändern", whatToChange: "Was denn?" };
  const requirements = [{ kind: "trigger", text: "Jeden Montag um acht." }];
  const chat = await startChat({ ...good, converse: call("save_task", { ...task, requirements, confirmation }) });
  const { question } = await chat.say(REQUEST);
  assert.deepEqual(
    [question!.text, ...question!.choices.map(({ label }) => label)],
    ["Stimmt das?", "Ja", "Etwas ändern"],
  );
  assert.equal((await chat.pick(/ändern/)).question!.text, "Was denn?");
  assert.match(chat.requests[1]!.text, /<catalog>[^]*triggers\.schedule\([^]*triggers\.webhook\([^]*<\/catalog>/);
});

test("two questions in one turn are sent back", async () => {
  const ask = (question: string) => call("ask", { question, choices: ["#wins", "#sales"] });
  const chat = await startChat({ converse: [ask("Which channel? And who gets the mail?"), ask("Which channel?")] });
  const { question } = await chat.say("Tell people about wins");
  assert.deepEqual(
    [question!.text, question!.choices.map(({ label }) => label)],
    ["Which channel?", ["#wins", "#sales"]],
  );
});

test("a correction changes that one value, and a plan that keeps the old one is caught", async () => {
  const when = (value: string, quote: string) => postingTask([{ name: "When", kind: "schedule", value, quote }]);
  const scheduled = (cron: string) =>
    planOf(posting(`triggers.schedule({ cron: "${cron}", timeZone: "Europe/Warsaw" })`, "#sales"));
  const chat = await startChat({
    converse: [when("0 8 * * 1-5", "weekdays at 8"), when("0 8 * * 1", "Mondays")],
    plan: [scheduled("0 8 * * MON-FRI"), scheduled("0 8 * * 1-5"), scheduled("0 8 * * 1")],
    examples: oneExample({}, posts),
  });
  await chat.say("On weekdays at 8, say hello in #sales");
  assert.match((await chat.say("Actually, Mondays")).intent!.values[0]!.shown, /Monday.*Europe\/Warsaw/);
  const { proposal, findings } = await chat.pick(/^Yes/);
  assert.deepEqual(
    findings.map(({ guard }) => guard),
    ["provenance"],
  );
  assert.match(printWorkflow(proposal!.workflow), /cron: "0 8 \* \* 1", timeZone: "Europe\/Warsaw"/);
});

test("a name with two matches is a question, and its answer needs no model", async () => {
  const chat = await startChat({
    converse: postingTask(),
    plan: planOf(posting("triggers.manual({})", "network team")),
    examples: oneExample({}, posts),
  });
  await chat.say("By hand, tell the network team");
  const { question } = await chat.pick(/^Yes/);
  assert.deepEqual(
    question!.choices.map(({ label }) => label),
    ["#network-support", "#network-infrastructure"],
  );
  assert.match(
    printWorkflow((await chat.pick(/infrastructure/)).proposal!.workflow),
    /named\("#network-infrastructure", "C4"\)/,
  );
  assert.equal(chat.requests.length, 4);
});

test("a lookup that keeps failing stops and asks, and only the lookup is tried again", async () => {
  let isDown = true;
  const resolve = async () =>
    isDown
      ? { kind: "failed" as const, passing: true, message: "Slack is down." }
      : { kind: "one" as const, options: [{ id: "C2", name: "#wins" }] };
  const chat = await startChat(good, { tools: { resolve } });
  await chat.say(REQUEST);
  assert.match((await chat.pick(/^Yes/)).messages.at(-2)!.text, /Slack is down/);
  isDown = false;
  assert.equal((await chat.pick(/Try again/)).status, "proposed");
  assert.equal(chat.requests.length, 4);
});

test("after a call, a channel that does not exist falls back to the account's, then to the host, and the reply says so", async () => {
  const chat = await startChat({
    converse: postingTask(),
    plan: planOf(posting("triggers.calls.callEnded({})", "#calls")),
    examples: oneExample({ account: { name: "Acme" } }, posts),
  });
  await chat.say("After a call, say hello in #calls");
  const conversation = await chat.pick(/^Yes/);
  assert.match(lastText(conversation), /no channel called “#calls”.*account's channel.*host/);
  async function sent(account: { name: string } | null, output: { id: string } | null) {
    const trigger = { title: "Call", host: { email: "host@example.com" }, account };
    const { calls } = await rehearse({
      workflow: conversation.proposal!.workflow,
      catalog,
      trigger,
      results: { "slack.findAccountChannel": { output } },
    });
    return calls.at(-1)!.input;
  }
  assert.deepEqual(await sent({ name: "Acme" }, { id: "C9" }), { channel: "C9", text: "Hello" });
  for (const account of [{ name: "Acme" }, null])
    assert.deepEqual(await sent(account, null), { user: "host@example.com", text: "Hello" });
});

test("what cannot be built is named, and kept for admins", async () => {
  const chat = await startChat({
    ...good,
    plan: call("refuse", { capability: "Sending a fax", explanation: "No step sends faxes." }),
  });
  await chat.say(REQUEST);
  assert.match(lastText(await chat.pick(/^Yes/)), /No step sends faxes.*\n.*Sending a fax/);
  assert.deepEqual(chat.state().gaps, ["Sending a fax"]);
});

test("an audit's miss goes back to the planner once, and then shows on the proposal", async () => {
  const chat = await startChat({
    ...good,
    audit: call("report", { misses: [{ quote: "in EMEA", problem: "It ignores the region." }] }),
  });
  await chat.say(REQUEST);
  assert.deepEqual((await chat.pick(/^Yes/)).proposal!.concerns, [
    "The request says “in EMEA”. It ignores the region.",
  ]);
  assert.deepEqual(chat.roles().sort(), ["audit", "audit", "converse", "examples", "plan", "plan"]);
});

test("an example that breaks its schema, or contradicts the task, is mended by its own author", async () => {
  const written = (list: object[]) => call("submit_examples", { examples: list });
  const chat = await startChat({
    ...good,
    plan: [planOf(source), planOf(source, [1], "A deal of 60,000 is over the limit.")],
    examples: [
      written([example("Bad stage", { StageName: "Won" })]),
      written([example("Wrong", { Amount: 60000 })]),
      written(examples),
    ],
  });
  await chat.say(REQUEST);
  const { status, findings } = await chat.pick(/^Yes/);
  assert.deepEqual([status, findings.map(({ guard }) => guard)], ["proposed", ["example-schema", "rehearsal"]]);
});

test("past events are backtested", async () => {
  const pastEvents = async () =>
    examples.map(({ event }, at) => ({ at: `2027-01-0${at + 1}T09:00:00.000Z`, event: JSON.parse(event) }));
  const chat = await startChat(good, { tools: { pastEvents } });
  await chat.say(REQUEST);
  const { events, fired, samples } = (await chat.pick(/^Yes/)).proposal!.backtest!;
  assert.deepEqual([events, fired, samples[0]!.calls[0]!.input], [3, 1, { channel: "C2", text: "We won Acme" }]);
});

test("a build stops at its cap", async () => {
  const chat = await startChat(good, { tokensPerBuild: 100 });
  await chat.say(REQUEST);
  assert.match((await chat.pick(/^Yes/)).messages.at(-2)!.text, /used its 100 tokens/);
  assert.deepEqual(chat.roles(), ["converse"]);
});

test("an approval put between two steps guards the second, changes nothing else, and respects an edit by hand", async () => {
  const existing = source.replace(/ *\/\/ @for.*\n/g, "").replace('"#wins")', '"#wins", "C2")');
  const gated = existing.replace(
    /\/\/ Tell finance\n.*\n/,
    (mail) =>
      `// @for 1\nconst decision = await approval.request({ approvers: ["admin@example.com"], message: "Tell finance?" });\n// @for 2\nif (decision.approved) {\n${mail}}\n`,
  );
  const requirements = [
    { kind: "action", text: "Ask me to approve after the post." },
    { kind: "condition", text: "Email only if approved." },
  ];
  const asked = [...posts, { step: "approval.request", mentions: [] }];
  const rejected = {
    ...example("Rejected", {}, asked),
    results: [{ step: "approval.request", output: '{"approved":false}' }],
  };
  const draft = parsed(existing);
  const chat = await startChat(
    {
      converse: call("save_task", { ...task, requirements, values: [], touches: [] }),
      plan: [planOf(gated.replace("if (decision.approved)", "if (decision)"), []), planOf(gated, [])],
      examples: call("submit_examples", { examples: [rejected] }),
    },
    { draft },
  );
  await chat.say("Put an approval by me between the post and the email");
  const { proposal, findings } = await chat.pick(/^Yes/);
  assert.equal(findings.length, 1);
  assert.deepEqual(
    proposal!.changes.map(({ text }) => text.split(":")[0]),
    ["Added", "Added", "Moved"],
  );

  const mail = [...walkNodes(draft.steps)].at(-1)!;
  const byHand = applyEdits(draft, [{ op: "update", id: mail.id, input: ["subject"], value: toExpression("Mine") }]);
  assert.ok(byHand.ok);
  assert.match(
    printWorkflow(applyProposal(proposal!, byHand.workflow)!),
    /if \(decision\.approved\) \{[^}]*subject: "Mine"/,
  );
});
