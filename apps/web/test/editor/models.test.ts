import assert from "node:assert/strict";
import { test } from "node:test";
import { parseExpression, parseWorkflow, printExpression, toGraph } from "@heddle/language";
import { generateWorkflow } from "../../../../packages/language/test/support/generate.ts";
import { layOut, overlaps } from "../../src/canvas/layout.ts";
import { readCondition, writeCondition } from "../../src/forms/condition.ts";
import { cronOf, readRhythm } from "../../src/forms/rhythm.ts";

test("the layout places every node, lets none overlap, and runs every edge but a loop's downward", () => {
  for (let seed = 1; seed <= 60; seed++) {
    const workflow = parseWorkflow(generateWorkflow(seed).source).workflow!;
    const sizes = {
      cardHeight: (node) => (node?.kind === "if" ? 90 : 56),
      laneWidth: () => 60 + seed * 3,
      folded: new Set<string>(),
    };
    const boxes = layOut(workflow, sizes);
    const { nodes, edges } = toGraph(workflow);
    const placed = nodes.map(({ id }) => boxes.get(id)!);
    placed.forEach((box, at) => assert.ok(!placed.slice(0, at).some((other) => overlaps(box, other)), `seed ${seed}`));
    for (const { source, target, kind } of edges)
      assert.equal(boxes.get(target)!.y > boxes.get(source)!.y, kind !== "repeat");
  }
});

test("the condition builder reads a condition as rows, and writes it back unchanged", () => {
  const cases = {
    'a === "x" && (b > 1 || !c)': ["is", ["is more than", "is empty"]],
    '!["x", "y"].includes(a) || !a.startsWith("z")': ["is none of", "does not start with"],
    "rows.length === 0 && rows.length > 2": ["has no items", "is more than"],
    "rows.some((row) => row.late) && !(a || b)": ["has a value", "is empty"],
  };
  const labels = ({ members }) => members.map((member) => member.test?.label ?? labels(member));
  for (const [code, expected] of Object.entries(cases)) {
    const group = readCondition(parseExpression(code).expression!, () => "any");
    assert.deepEqual(labels(group), expected);
    assert.equal(printExpression(writeCondition(group)), code);
  }
});

test("the schedule editor only claims a cron line that it can write back", () => {
  for (const cron of ["0 8 * * *", "30 17 * * 1-5", "5 0 * * 0,3", "0 9 31 * *"])
    assert.equal(cronOf(readRhythm({ cron })), cron);
  for (const cron of ["0 9 1 * 1", "*/15 * * * *", "0 9 * 3 *", "0 9 * * MON"])
    assert.equal(readRhythm({ cron }).kind, "cron");
});
