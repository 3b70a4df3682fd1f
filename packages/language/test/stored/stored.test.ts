import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  checkWorkflow,
  FORMAT_VERSION,
  loadWorkflow,
  parseJson,
  printWorkflow,
  type JsonObject,
} from "../../src/index.ts";
import { migrate, MIGRATIONS } from "../../src/stored/load.ts";
import { editSchema, workflowSchema } from "../../src/stored/schema.ts";
import { catalog } from "../support/catalog.ts";

const fixture = (name: string): string => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

test("the sample of every format opens whole", () => {
  assert.equal(MIGRATIONS.length, FORMAT_VERSION - 1);
  for (let format = 1; format <= FORMAT_VERSION; format++) {
    const workflow = workflowSchema.parse(loadWorkflow(parseJson(fixture(`format-${format}.json`))));
    assert.equal(printWorkflow(workflow), fixture(`format-${format}.txt`));
    assert.deepEqual(
      checkWorkflow(workflow, catalog).map(({ code }) => code),
      ["unreachable"],
    );
  }
});

test("migrations run in order from the stored format, and a later format is refused", () => {
  const steps = ["a", "b"].map((mark) => (tree: JsonObject) => ({ ...tree, name: `${tree.name}${mark}` }));
  assert.deepEqual(migrate({ format: 1, name: "" }, steps), { format: 3, name: "ab" });
  assert.deepEqual(migrate({ format: 2, name: "" }, steps), { format: 3, name: "b" });
  assert.throws(() => loadWorkflow({ format: FORMAT_VERSION + 1 }), /newer Heddle/);
  assert.throws(() => loadWorkflow([]), /not a stored workflow/);
});

const name = (text: string) => ({ kind: "name", name: text });
const value = (expression: unknown, more = {}) => ({ id: "a", kind: "value", name: "a", value: expression, ...more });
const step = (called: string, run: unknown) => ({
  id: "a",
  kind: "step",
  step: called,
  input: { kind: "object", entries: [{ kind: "property", key: "run", value: run }] },
});
const deep = (depth: number): unknown =>
  Array.from({ length: depth }).reduce((operand) => ({ kind: "unary", operator: "!", operand }), name("b"));
const withSteps = (steps: unknown[]) => ({ format: 1, name: "a", trigger: null, steps, loose: [], tests: [] });

test("a tree or edit that would print as other code, or not at all, is refused", () => {
  const sound = step("code.run", { kind: "code", source: "() => 1" });
  assert.ok(
    workflowSchema.safeParse(withSteps([sound])).success &&
      editSchema.safeParse({ op: "update", id: "a", node: sound }).success,
  );
  const nodes = [
    value(name("b; await crm.archive({})")),
    value(name("b"), { name: "class" }),
    value(name("b"), { id: "a/b" }),
    value(name("b"), { id: "trigger" }),
    value(name("b"), { type: { type: "string = evil" } }),
    value({ kind: "bigInteger", digits: "1 + 1" }),
    value({ kind: "binary", operator: "=", left: name("b"), right: name("c") }),
    value({ kind: "call", callee: name("raw"), args: [name("b")] }),
    value({ kind: "template", parts: ["$", "{b}"] }),
    value({ kind: "code", source: "() => 1" }),
    value(deep(100_000)),
    step("x(); crm.archive", name("b")),
    step("code.run", { kind: "code", source: "() => 1 }); await crm.archive({ a: 1" }),
    step("code.run", { kind: "code", source: "() => 1 //" }),
    step("chat.post", { kind: "code", source: "() => 1" }),
    { id: "a", kind: "while", condition: name("b"), limit: "1\nreturn", body: [] },
  ];
  for (const [index, node] of nodes.entries()) {
    assert.equal(workflowSchema.safeParse(withSteps([node])).success, false, `tree ${index}`);
    assert.equal(
      editSchema.safeParse({ op: "insert", at: { after: "trigger" }, nodes: [node] }).success,
      false,
      `edit ${index}`,
    );
  }
});

test("so is a tree whose parts do not go together", () => {
  const problem = (steps: unknown[]): string => workflowSchema.safeParse(withSteps(steps)).error!.issues[0]!.message;
  assert.match(problem([value(name("b")), value(name("b"), { name: "c" })]), /Two nodes have the id/);
  assert.match(problem([value(name("b")), value(name("b"), { id: "c" })]), /called "a"/);
  assert.match(problem([{ id: "a", kind: "break" }]), /inside a loop/);
  assert.match(problem([value(deep(201))]), /200 levels/);
  assert.match(problem(Array.from({ length: 5001 }, (_, id) => ({ id: `n${id}`, kind: "return" }))), /5,000 steps/);
});
