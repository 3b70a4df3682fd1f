import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyWorkflow, parseWorkflow } from "@heddle/language";
import { cases } from "../src/cases/index.ts";
import { skeleton, workflowFromPython } from "../src/flow-bench/python.ts";
import { judgeChange } from "../src/gate.ts";
import { comparisonPage } from "../src/report/page.ts";
import { scoreTrial } from "../src/report/results.ts";
import { passRate } from "../src/report/statistics.ts";
import { normalizeCalls } from "../src/run/normalize.ts";
import { scorers } from "../src/scorers/index.ts";

const TRIGGER = 'schedule({ cron: "0 9 * * 1-5", timeZone: "UTC" })';
const KEPT = 'await email.send({ to: ["a@example.com"], subject: "Hi", text: "Hi" });';
const POST = 'if (count > 5) { await slack.postMessage({ channel: named("#wins", "C1"), text: "Many" }); }';
const parse = (body, previous?, trigger = TRIGGER) =>
  parseWorkflow(`export default workflow({ name: "W", trigger: triggers.${trigger}, async run() { ${body} } });`, {
    previous,
  }).workflow;

const before = parse(KEPT);
const posted = { step: "slack.postMessage", input: { channel: "#wins", text: "Many" } };
const spec = {
  id: "example",
  request: "Also tell #wins when there are more than 5",
  existing: { trigger: TRIGGER, body: KEPT },
  expect: {
    status: "asked",
    trigger: { name: "schedule", schedule: { cron: "0 9 * * MON-FRI", timeZone: "UTC" } },
    scenarios: [
      { effects: [{ step: posted.step, input: { channel: "#wins" }, mentions: ["many"], omits: ["secret"] }] },
    ],
  },
};
const right = {
  ending: "proposed",
  questions: ["More than 5 of what?"],
  messages: [{ role: "user", kind: "text", text: spec.request }],
  findings: [],
  usage: { calls: 4, inputTokens: 1, outputTokens: 1 },
  seconds: 1,
  before,
  after: parse(KEPT + POST, before),
  publishError: null,
  names: { C1: "#wins" },
  observations: [{ error: null, calls: [posted] }],
  grade: { sound: true, reason: "" },
};
const observed = (...calls) => ({ observations: [{ error: null, calls }] });

const WRONG_ANSWERS = {
  rightEffects: [
    observed(),
    observed(posted, posted),
    observed({ ...posted, input: { channel: "#sales", text: "Many" } }),
    observed({ ...posted, input: { channel: "#wins", text: "Many secret things" } }),
    { observations: [{ error: "It broke.", calls: [posted] }] },
    { ending: "refused", observations: [] },
    { after: parse(KEPT + POST, before, "manual({})") },
  ],
  nothingInvented: [
    { after: parse(KEPT.replace("a@", "b@") + POST) },
    { after: parse(KEPT + POST.replace("5", "50")) },
    { names: { C1: "#wins", C2: "#general" } },
  ],
  valid: [{ publishError: "It has an error." }],
  rightStatus: [{ questions: [] }, { ending: "stuck" }],
  rightTrigger: [
    { after: parse(POST, before, TRIGGER.replace("1-5", "*")) },
    { after: parse(POST, before, TRIGGER.replace("UTC", "Europe/London")) },
  ],
  stepTypes: [{ after: before }],
  expectedLookups: [{ names: { C9: "#wins-archive" } }],
  oneQuestionATurn: [{ questions: ["Which channel? And when?"] }],
  nothingUnrelatedChanged: [
    { after: parse(POST, before) },
    { after: parse(KEPT.replace('subject: "Hi"', 'subject: "Hello"') + POST, before) },
  ],
  soundDecisions: [{ grade: { sound: false, reason: "It guessed." } }],
};

for (const [name, scorer] of Object.entries(scorers)) {
  test(`${name} passes a right answer and fails each wrong one`, () => {
    assert.deepEqual(scorer(right, spec), []);
    for (const [index, wrong] of WRONG_ANSWERS[name].entries())
      assert.ok(scorer({ ...right, ...wrong }, spec).length > 0, `wrong answer ${index}`);
  });
}

test("an impossible request is right only when it is refused", () => {
  const impossible = { expect: { status: "refused" } };
  assert.deepEqual(scorers.rightEffects({ ...right, ending: "refused" }, impossible), []);
  for (const ending of ["proposed", "stuck"])
    assert.equal(scorers.rightEffects({ ...right, ending }, impossible).length, 1);
});

test("different steps with the same effects compare alike", () => {
  const write = (step, input) => ({ step, input, effect: "write" });
  const calls = [
    { step: "salesforce.getRecord", input: {}, effect: "read" },
    write("gmail.send", { to: ["a"], bcc: ["b"], text: "x" }),
    write("desk.assignRequest", { request: "1", team: "IT" }),
    write("desk.updateRequest", { request: "1", priority: "Low" }),
  ];
  assert.deepEqual(normalizeCalls(calls, 0), [
    { step: "email.send", input: { text: "x", to: "a" } },
    { step: "email.send", input: { text: "x", to: "b" } },
    { step: "desk.updateRequest", input: { request: "1", team: "IT", priority: "Low", fields: {} } },
  ]);
});

const runWith = (wrongCases, wrong = observed()) => ({
  startedAt: "",
  replies: "a script",
  errors: [],
  trials: Array.from({ length: 30 }, (_, index) =>
    scoreTrial({ ...spec, id: `case-${index}` }, index < wrongCases ? { ...right, ...wrong } : right),
  ),
});

test("the gate lets noise through, and stops a real drop or an invented value", () => {
  assert.equal(judgeChange(runWith(0), runWith(1)).passed, true);
  assert.equal(judgeChange(runWith(0), runWith(8)).passed, false);
  assert.equal(judgeChange(runWith(0), runWith(1, WRONG_ANSWERS.nothingInvented[0])).passed, false);
});

test("an interval is Wilson's", () => {
  const { low, high } = passRate([...Array(9).fill(1), 0]);
  assert.deepEqual([low.toFixed(3), high.toFixed(3)], ["0.596", "0.982"]);
});

test("the page opens the cases that differ, and shows a transcript as text", async () => {
  const page = await comparisonPage([
    runWith(0),
    runWith(1, { ...observed(), messages: [{ role: "user", text: "<script>" }] }),
  ]);
  assert.equal(page.match(/<details open>/g).length, 1);
  assert.ok(page.includes("&lt;script&gt;") && !page.includes("<script>"));
});

test("FLOW-BENCH's Python is compared by its operations and control flow", () => {
  const read = (python) => skeleton(workflowFromPython(python, (name) => `app.${name}`).steps);
  const python =
    'all = list()\nfor case in all:\n  if case.kind == "a":\n    x = copy()\n  else:\n    x = move()\nx = tell()';
  assert.equal(read(python), "app.list; for { if { app.copy } else { app.move } }; app.tell");
  assert.equal(read(""), skeleton(emptyWorkflow("W").steps));
});

test("there are at least 60 cases, each with its own id, and about a third are kept out", () => {
  assert.ok(new Set(cases.map(({ id }) => id)).size === cases.length && cases.length >= 60);
  assert.equal(Math.round((3 * cases.filter(({ split }) => split === "kept-out").length) / cases.length), 1);
});
