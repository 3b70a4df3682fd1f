import assert from "node:assert/strict";
import { test } from "node:test";
import { type JsonSchema, validateValue, type WorkflowTest } from "@heddle/language";
import { rehearse, runTests, sampleFor } from "../src/index.ts";
import { catalog, workflowOf } from "./support/shop.ts";

test("a rehearsal jumps over waits, deals out scripted results in order, and lists every call", async () => {
  const workflow = workflowOf(`
    await wait.for({ duration: "90d" });
    const found = await each([1, 2], async (n) => { const one = await shop.look({ n }); return one; });
    const decision = await approval.request({});
    try { await shop.pay({ found }); } catch (error) { return [now(), found, decision.approved, error.message]; }`);
  const results = { "shop.look": [{ output: "a" }, { output: "b" }], "shop.pay": { error: "Declined." } };
  const { status, output, calls } = await rehearse({
    workflow,
    catalog,
    trigger: {},
    results,
    now: "2027-01-01T00:00:00Z",
  });
  assert.deepEqual([status, output], ["succeeded", ["2027-04-01T00:00:00.000Z", ["a", "b"], true, "Declined."]]);
  assert.deepEqual(
    calls.map(({ step }) => step),
    ["wait.for", "shop.look", "shop.look", "approval.request", "shop.pay"],
  );
});

test("a test run makes real reads and captures every write", async () => {
  const workflow = workflowOf(`const real = await shop.look({}); await shop.put({ real }); await shop.pay({ real });`);
  const made: string[] = [];
  const { calls } = await rehearse({ workflow, catalog, trigger: {}, read: async (step) => (made.push(step), 42) });
  assert.deepEqual([made, calls[2]!.input], [["shop.look"], { real: 42 }]);
});

test("an unresolved value stops its step before the call", async () => {
  const workflow = workflowOf("await shop.post({ text: `Hi ${trigger.name}` });");
  const { status, error, calls } = await rehearse({ workflow, catalog, trigger: {} });
  assert.deepEqual([status, error?.step, calls], ["failed", "shop.post", []]);
  assert.match(error!.message, /^trigger\.name is undefined/);
});

test("a saved test pairs each expected call with its own, and fails on a write that it does not list", async () => {
  const workflow = workflowOf(`
    await shop.look({});
    await shop.post({ text: "Won: " + trigger.name });
    await shop.post({ text: "Done" });`);
  const expects: WorkflowTest["expect"][] = [
    { calls: [{ step: "shop.post" }, { step: "shop.post", mentions: ["r&d"] }] },
    { calls: [{ step: "shop.post", input: { text: "Done" } }] },
    {
      calls: [
        { step: "shop.post", mentions: ["Lost"] },
        { step: "shop.post", input: { text: "Done" } },
      ],
    },
    { status: "failed" },
    { output: 1 },
  ];
  const tests = expects.map((expect) => ({ name: "Example", trigger: { name: "R&D" }, expect }));
  const results = await runTests({ ...workflow, tests }, catalog);
  assert.deepEqual(
    results.map(({ problems }) => problems),
    [
      [],
      ['shop.post was called with {"text":"Won: R&amp;D"}, which the test does not expect.'],
      ['shop.post should have been called mentioning "Lost", but its input was {"text":"Won: R&amp;D"}.'],
      ["The run should have failed, but it succeeded."],
      ["The result should be 1, but it was null."],
    ],
  );
});

test("a sample fits its schema, recursive or bounded", () => {
  const schema: JsonSchema = {
    type: "object",
    required: ["child"],
    properties: {
      child: { anyOf: [{ $ref: "#" }, { type: "null" }] },
      all: { type: "array", items: { $ref: "#" } },
      stage: { enum: [null, "Won"] },
      email: { type: "string", format: "email" },
      code: { type: "string", minLength: 30, maxLength: 30 },
      id: { type: "string", pattern: "^(0|[1-9][0-9]*)$", examples: ["not an id"] },
      sid: { type: "string", pattern: "^AC[0-9a-f]{32}\\.[^a-z\\d]+$" },
      slug: { type: "string", pattern: "^[a-z]+$", minLength: 12 },
      share: { type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 },
      count: { type: "integer", minimum: 7, multipleOf: 5 },
    },
  };
  const sample = sampleFor(schema);
  assert.deepEqual(validateValue(schema, sample), []);
  assert.equal((sample as { stage: string }).stage, "Won");
});

test("concurrent waits end in the order of their times", async () => {
  const workflow = workflowOf(`
    await each(["2h", "1h", "3h", "1h"], async (duration) => { await wait.for({ duration }); await shop.look({ at: now() }); });`);
  const { calls } = await rehearse({ workflow, catalog, trigger: {}, now: "2027-01-01T00:00:00Z" });
  assert.deepEqual(
    calls.slice(4).map(({ input }) => String(input.at).slice(11, 13)),
    ["01", "01", "02", "03"],
  );
});

test("text where a list was expected stops the run, and is not gone through letter by letter", async () => {
  const workflow = workflowOf("for (const to of trigger.to) await shop.pay({ to });");
  const { error, calls } = await rehearse({ workflow, catalog, trigger: { to: "ann@example.com" } });
  assert.deepEqual([error?.message, calls], ["trigger.to is text, but a loop needs a list.", []]);
});
