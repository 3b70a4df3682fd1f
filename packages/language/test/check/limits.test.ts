import assert from "node:assert/strict";
import { test } from "node:test";
import { checkSource, LIMITS, parseWorkflow, printWorkflow, scopeAt } from "../../src/index.ts";
import { workflowSchema } from "../../src/stored/schema.ts";
import { catalog } from "../support/catalog.ts";
import { diagnose, sourceOf } from "../support/source.ts";

const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");
const nested = (depth: number, inner: string): string =>
  `${"if (trigger.count > 1) {\n".repeat(depth)}${inner}${"}".repeat(depth)}`;
const STEP = 'await crm.archive({ id: "a" });';

test("a workflow at the limits is read, checked, printed and stored", () => {
  const deepValue = `return ${"[".repeat(LIMITS.expressionDepth)}${"]".repeat(LIMITS.expressionDepth)};`;
  for (const statements of [lines(LIMITS.nodes, () => STEP), nested(LIMITS.blockDepth, deepValue)]) {
    const { workflow, diagnostics } = checkSource(sourceOf(statements), catalog);
    assert.deepEqual(diagnostics, []);
    assert.equal(workflowSchema.safeParse(workflow).error, undefined);
    assert.deepEqual(parseWorkflow(printWorkflow(workflow!), { previous: workflow }).workflow, workflow);
  }
});

test("past a limit, there is one error that names it", () => {
  const cases: [string, RegExp][] = [
    [lines(LIMITS.nodes + 1, () => STEP), /5,000 steps/],
    [nested(LIMITS.blockDepth + 1, STEP), /64 levels/],
    [`return ${"1 + ".repeat(LIMITS.expressionDepth)}1;`, /200 levels/],
    [`return "${"a".repeat(LIMITS.sourceCharacters)}";`, /2,000,000 characters/],
    [nested(20_000, STEP), /nested too deeply/],
    [`return ${"(".repeat(100_000)}`, /nested too deeply/],
    [`return ${"<T>(a = ".repeat(60)}1${")".repeat(60)};`, /nested too deeply/],
  ];
  for (const [statements, message] of cases) {
    const found = diagnose(statements);
    assert.deepEqual(
      found.map(({ code }) => code),
      ["too-large"],
    );
    assert.match(found[0]!.message, message);
  }
});

// Each of these would take longer than anyone could wait if the work doubled with each line.
test("values and conditions that build on each other do not blow up", () => {
  const doubling = `const a0 = { x: 1 };\n${lines(100, (n) => `const a${n + 1} = { x: a${n}, y: trigger.count > ${n} ? a${n} : [a${n}] };`)}`;
  const cases = [
    `${doubling}\nlet copy = a100; copy = a100; return copy;`,
    `const c0 = trigger.note !== undefined;\n${lines(100, (n) => `const c${n + 1} = c${n} && c${n} || !c${n};`)}\nif (c100) return;`,
    `if (${lines(60, (n) => `(trigger.note ${n % 2 ? "&&" : "||"}`)} trigger.owner ${")".repeat(60)}) return;`,
    `let all: any[] = [];\nlet row = { a: [1] };\n${lines(1000, (n) => `if (trigger.count > ${n}) { all = [...all, { k${n}: 1 }]; row = { ...row, a: [...row.a, ${n}] }; }`)}`,
  ];
  for (const statements of cases) {
    const { workflow, diagnostics } = checkSource(sourceOf(statements), catalog);
    assert.deepEqual(diagnostics, []);
    assert.ok(scopeAt(workflow!, catalog, workflow!.steps.at(-1)!.id).length > 0);
  }
});

test("nor do schemas that multiply their alternatives, or refer only to themselves", () => {
  const choices = Array.from({ length: 40 }, (_, n) => ({ anyOf: [{ required: [`a${n}`] }, { required: [`b${n}`] }] }));
  const schemas = [
    { type: "object", allOf: choices },
    { $ref: "#" },
    { anyOf: [{ $ref: "#" }, { type: "object" }] },
    { allOf: [{ $ref: "#" }] },
  ];
  for (const schema of schemas) {
    assert.deepEqual(diagnose("return trigger.a0;", `triggers.manual({ input: ${JSON.stringify(schema)} })`), []);
  }
});
