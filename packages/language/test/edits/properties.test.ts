import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { declaredName, parametersOf } from "../../src/edits/declarations.ts";
import { positionsOf } from "../../src/edits/positions.ts";
import { findFlaws } from "../../src/edits/well-formed.ts";
import { applyEdits, childExpressions, childLists, diffWorkflows, expressionsOf } from "../../src/index.ts";
import { mergeWorkflows, sameData, toGraph, walkNodes } from "../../src/index.ts";
import type { Edit, Expression, Node, Workflow } from "../../src/index.ts";
import { choices, editor, RUNS } from "./random.ts";

const idsOf = (workflow: Workflow) => [...walkNodes([...workflow.steps, ...workflow.loose])].map(({ id }) => id);

function assertWellFormed(workflow: Workflow) {
  assert.deepEqual(findFlaws(workflow), []);
  assert.equal(new Set(idsOf(workflow)).size, idsOf(workflow).length);
}

test("a batch keeps the tree well formed, leaves its input alone, and can be undone", async () => {
  const seen = new Set<string>();
  await fc.assert(
    fc.property(choices, (stream) => {
      const { edit, grow } = editor(stream);
      const start = grow(30);
      const copy = structuredClone(start);
      const batch: Edit[] = [];
      let latest = applyEdits(start, []);
      for (let round = 0; round < 12 && latest.ok; round++) {
        const next = edit(latest.workflow);
        const result = applyEdits(start, [...batch, next]);
        if (!result.ok) assert.equal(result.index, batch.length);
        else {
          batch.push(next);
          seen.add(next.op);
          latest = result;
        }
      }
      assert.ok(latest.ok);
      assertWellFormed(latest.workflow);
      assert.deepEqual(start, copy);
      const undone = applyEdits(latest.workflow, latest.undo);
      assert.deepEqual(undone.ok && undone.workflow, start);
      assert.equal(diffWorkflows(start, latest.workflow).length === 0, sameData(start, latest.workflow));
    }),
    RUNS,
  );
  assert.equal(seen.size, 6);
});

/** For each use of a name, in order, which declaration it means. */
function bindings(workflow: Workflow) {
  const found: (string | undefined)[] = [];
  function read(e: Expression, scope: Record<string, string>) {
    if (e.kind === "name") found.push(scope[e.name]);
    const inner = e.kind === "arrow" ? { ...scope, [String(e.params[0])]: `arrow ${found.length}` } : scope;
    for (const child of childExpressions(e)) read(child, inner);
  }
  function visit(nodes: Node[], outer: Record<string, string>) {
    const scope = { ...outer, ...Object.fromEntries(nodes.map((node) => [declaredName(node), node.id])) };
    for (const node of nodes) {
      if (node.kind === "assign") found.push(scope[node.name]);
      for (const e of expressionsOf(node)) read(e, scope);
      for (const { slot, nodes: body } of childLists(node)) {
        visit(body, { ...scope, ...Object.fromEntries(parametersOf(node, slot).map((p) => [p, `${node.id} item`])) });
      }
    }
  }
  visit(workflow.steps, { [workflow.eventName ?? "trigger"]: "event" });
  return found;
}

test("after a rename, every use of a name still means the same declaration", async () => {
  let renamed = 0;
  await fc.assert(
    fc.property(choices, (stream) => {
      const { grow, pick } = editor(stream);
      const start = grow(40);
      const before = bindings(start);
      for (const id of ["trigger", ...idsOf(start)]) {
        const result = applyEdits(start, [{ op: "rename", id, name: pick(["a", "b", "c", "fresh"]) }]);
        if (!result.ok) continue;
        renamed += 1;
        assert.deepEqual(
          bindings(result.workflow).map((binding, at) => before[at] && binding),
          before,
        );
      }
    }),
    RUNS,
  );
  assert.ok(renamed > RUNS.numRuns);
});

test("a merge is well formed, and loses neither side's work unless it reports a conflict", async () => {
  let clean = 0;
  await fc.assert(
    fc.property(choices, (stream) => {
      const base = editor(stream).grow(30);
      const [ours, theirs] = [editor(stream, "ours").grow(4, base), editor(stream, "theirs").grow(4, base)];
      const { workflow, conflicts } = mergeWorkflows(base, ours, theirs);
      assertWellFormed(workflow);
      if (conflicts.length > 0) return;
      clean += 1;
      const merged = diffWorkflows(base, workflow);
      for (const change of [...diffWorkflows(base, ours), ...diffWorkflows(base, theirs)]) {
        const { kind, nodeId } = change;
        if (kind !== "moved") assert.ok(merged.some((other) => other.kind === kind && other.nodeId === nodeId));
      }
    }),
    RUNS,
  );
  assert.ok(clean > RUNS.numRuns / 2);
});

test("the graph has each node once, and each edge's place puts a step on that edge", async () => {
  await fc.assert(
    fc.property(choices, (stream) => {
      const workflow = editor(stream).grow(25);
      const { nodes, edges } = toGraph(workflow);
      const drawn = nodes.filter(({ role }) => role === "node").map(({ id }) => id);
      assert.deepEqual(drawn, [...positionsOf(workflow).keys()]);
      for (const { source, target, place } of edges.filter((edge) => edge.place)) {
        const result = applyEdits(workflow, [{ op: "insert", at: place!, nodes: [{ id: "added", kind: "return" }] }]);
        assert.ok(result.ok);
        const ids = toGraph(result.workflow).edges.map(({ id }) => id);
        assert.ok(ids.includes(`${source}>added`) && ids.includes(`added>${target}`));
      }
    }),
    { ...RUNS, numRuns: RUNS.numRuns / 4 },
  );
});
