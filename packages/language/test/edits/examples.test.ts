import assert from "node:assert/strict";
import { test } from "node:test";
import {
  applyEdits,
  mergeWorkflows,
  parseStatements,
  parseWorkflow,
  printStatements,
  toExpression,
  walkNodes,
} from "../../src/index.ts";
import type { Edit, Workflow } from "../../src/index.ts";

/** Its nodes have the ids s0, s1, … in reading order. */
function workflowOf(statements: string): Workflow {
  const source = `export default workflow({ name: "Example", trigger: triggers.manual({}), async run(trigger) {\n${statements}\n} });`;
  const { workflow } = parseWorkflow(source);
  [...walkNodes(workflow!.steps)].forEach((node, at) => (node.id = `s${at}`));
  return workflow!;
}

const codeOf = ({ steps }: Workflow) => printStatements(steps).replace(/\s+/g, " ").trim();
const insert = (after: string, code: string): Edit => ({
  op: "insert",
  at: { after },
  nodes: parseStatements(code).nodes!,
});
const set = (id: string, key: string, value: string): Edit => ({
  op: "update",
  id,
  input: [key],
  value: toExpression(value),
});

function edited(workflow: Workflow, ...edits: Edit[]): Workflow {
  const result = applyEdits(workflow, edits);
  assert.ok(result.ok, result.ok ? "" : result.error);
  return result.workflow;
}

test("a rename follows scope: it reaches uses and assignments, and leaves a hidden name alone", () => {
  const start = workflowOf(
    "let n = 1; n = n + 1; for (const n of [2]) { await app.send({ text: n }); } return [n].map((n) => n);",
  );
  assert.equal(
    codeOf(edited(start, { op: "rename", id: "s0", name: "count" })),
    "let count = 1; count = count + 1; for (const n of [2]) { await app.send({ text: n }); } return [count].map((n) => n);",
  );
  const lanes = workflowOf("const both = await parallel({ a: async () => { return 1; } }); return both.a;");
  assert.match(
    codeOf(edited(lanes, { op: "rename", id: "s0", part: 0, name: "first" })),
    /first: async.*return both\.first;/,
  );
});

test("an edit that cannot be made says why, and which one it was", () => {
  const start = workflowOf(
    "const a = await app.get({}); for (const row of a.rows) { await app.send({ a }); break; } const b = 2;",
  );
  const cases: [Edit, RegExp][] = [
    [{ op: "move", ids: ["s1"], to: { after: "s2" } }, /cannot be moved inside itself/],
    [{ op: "move", ids: ["s3"], to: { after: "s4" } }, /only works inside a loop/],
    [{ op: "wrap", ids: ["s0", "s4"], block: { id: "t", kind: "try", body: [], handler: [] } }, /follow one another/],
    [{ op: "rename", id: "s0", name: "row" }, /"row" is already in use/],
    [{ op: "rename", id: "s0", name: "app" }, /"app" is already in use/],
    [{ op: "rename", id: "s0", name: "two words" }, /cannot be a name/],
    [insert("s0", "const b = 1;"), /both be called "b"/],
    [set("gone", "text", "x"), /No step has the id "gone"/],
  ];
  for (const [edit, reason] of cases) {
    const result = applyEdits(start, [set("s0", "q", "fine"), edit, set("s0", "q", "later")]);
    assert.ok(!result.ok);
    assert.match(result.error, reason);
    assert.equal(result.index, 1);
  }
});

test("two people's changes to one draft are both kept, even within a step", () => {
  const base = workflowOf('await app.send({ to: "a", text: "b" });');
  const ours = edited(
    base,
    set("s0", "to", "ours"),
    insert("s0", "const user = await app.mine({}); await app.use({ id: user.id });"),
  );
  const theirs = edited(base, set("s0", "text", "theirs"), insert("trigger", "const user = await app.yours({});"));
  const { workflow, conflicts } = mergeWorkflows(base, ours, theirs);
  assert.deepEqual(conflicts, []);
  assert.equal(
    codeOf(workflow),
    'const user = await app.yours({}); await app.send({ to: "ours", text: "theirs" }); const user2 = await app.mine({}); await app.use({ id: user2.id });',
  );
});

test("changing the same input, or what the other removed, is a conflict in which ours stands", () => {
  const base = workflowOf('if (trigger.go) { await app.send({ text: "old" }); }');
  const changed = edited(base, set("s1", "text", "ours"));
  const removed = edited(base, { op: "remove", ids: ["s0"] });
  for (const [ours, theirs] of [
    [changed, edited(base, set("s1", "text", "theirs"))],
    [changed, removed],
    [removed, changed],
  ]) {
    const { workflow, conflicts } = mergeWorkflows(base, ours, theirs);
    assert.deepEqual(workflow, ours);
    assert.ok(conflicts.some(({ nodeId }) => nodeId === "s1"));
  }
});
