import * as fc from "fast-check";
import { positionsOf } from "../../src/edits/positions.ts";
import { applyEdits, childLists, emptyWorkflow } from "../../src/index.ts";
import type { Edit, Expression, Node, Place, Workflow } from "../../src/index.ts";

export const RUNS = { seed: 7, numRuns: Number(process.env.HEDDLE_PROPERTY_RUNS ?? 200) };

// Few names, so that clashes and shadowing are common.
const NAMES = ["a", "b", "c", "d", "trigger"];

export const choices = fc.iterator(fc.noBias(fc.nat(1 << 20)), { minLength: Infinity });

/** Makes edits that are aimed at a real workflow. Some are ones that must be refused. */
export function editor(stream: Iterator<number>, idPrefix = "n") {
  let made = 0;
  const below = (count: number): number => stream.next().value % count;
  const pick = <T>(items: T[]): T => items[below(items.length)]!;

  function expression(depth = 0): Expression {
    const name: Expression = { kind: "name", name: pick(NAMES) };
    if (depth > 1) return name;
    return pick<() => Expression>([
      () => name,
      () => ({ kind: "literal", value: below(100) }),
      () => ({ kind: "member", object: name, property: pick(NAMES) }),
      () => ({ kind: "binary", operator: "===", left: expression(depth + 1), right: expression(depth + 1) }),
      () => ({
        kind: "call",
        callee: { kind: "member", object: name, property: "map" },
        args: [{ kind: "arrow", params: [pick(NAMES)], body: expression(depth + 1) }],
      }),
    ])();
  }

  function node(): Node {
    const id = `${idPrefix}${made++}`;
    const name = pick(NAMES);
    const step = (): Node => ({
      id,
      kind: "step",
      step: "app.send",
      input: { kind: "object", entries: [{ kind: "property", key: "text", value: expression() }] },
    });
    return pick<() => Node>([
      step,
      () => ({ ...step(), name }),
      () => ({ id, kind: "value", name, value: expression(), variable: true }),
      () => ({ id, kind: "assign", name, value: expression() }),
      () => ({ id, kind: "if", branches: [{ condition: expression(), body: [] }], otherwise: [] }),
      () => ({ id, kind: "for", item: name, list: { kind: "array", items: [] }, body: [] }),
      () => ({ id, kind: "each", item: name, list: expression(), body: [] }),
      () => ({ id, kind: "try", body: [], error: name, handler: [] }),
      () => ({ id, kind: "parallel", lanes: ["a", "b"].map((lane) => ({ name: lane, body: [] })) }),
      () => ({ id, kind: "break" }),
    ])();
  }

  function edit(workflow: Workflow): Edit {
    const nodes = [...positionsOf(workflow).values()].map((position) => position.node);
    const id = (): string => (nodes.length > 0 ? pick(nodes).id : "absent");
    const inside = nodes.flatMap((block) =>
      childLists(block).map(({ slot, nodes: body }) => ({ parent: block.id, slot, index: below(body.length + 1) })),
    );
    const at = pick<Place>([
      { parent: null, index: 0 },
      { parent: null, index: 0, loose: true },
      { after: id() },
      { before: id() },
      ...inside,
    ]);
    return pick<() => Edit>([
      ...Array.from({ length: 5 }, () => (): Edit => ({ op: "insert", at, nodes: [node()] })),
      () => ({ op: "remove", ids: [id(), id()].slice(below(2)) }),
      () => ({ op: "move", ids: [id(), id(), id()].slice(below(3)), to: at }),
      () => ({ op: "wrap", ids: [id(), id()].slice(below(2)), block: node() }),
      () => ({ op: "rename", id: below(5) ? id() : "trigger", name: pick([...NAMES, "fresh", "class"]) }),
      () => ({ op: "update", id: id(), input: pick([["text"], ["more", "x"]]), value: below(3) ? expression() : null }),
      () => ({ op: "update", id: id(), node: node() }),
      () => ({ op: "update", workflow: { description: below(2) ? pick(NAMES) : null } }),
    ])();
  }

  function grow(count: number, from = emptyWorkflow("Example")): Workflow {
    let workflow = from;
    for (let round = 0; round < count; round++) {
      const result = applyEdits(workflow, [edit(workflow)]);
      if (result.ok) workflow = result.workflow;
    }
    return workflow;
  }

  return { edit, grow, pick };
}
