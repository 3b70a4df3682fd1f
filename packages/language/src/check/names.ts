import type { Catalog } from "../catalog/catalog.ts";
import { mapOwnExpressions } from "../edits/references.ts";
import type { Expression, ObjectExpression } from "../tree/expression.ts";
import { mapExpression } from "../tree/expressions.ts";
import { mapNodes } from "../tree/nodes.ts";
import { TRIGGER_ID, type Workflow } from "../tree/workflow.ts";
import { walkWorkflow } from "./check.ts";
import { inputPathOf } from "./place.ts";

/** `nodeId` and `input` say where the `named(…)` is written; `lookup` is that of the input that it reaches. */
export type NameUse = { nodeId: string; input: string; lookup: string; name: string; id?: string };

export function listNames(workflow: Workflow, catalog: Catalog): NameUse[] {
  return [...walkWorkflow(workflow, catalog, {}).names].flatMap(([named, { node, lookup }]) => {
    if (lookup === undefined) return [];
    const input = inputPathOf(workflow, node, named) ?? "";
    return [
      {
        nodeId: node?.id ?? TRIGGER_ID,
        input,
        lookup,
        name: named.name,
        ...(named.id !== undefined && { id: named.id }),
      },
    ];
  });
}

/** Gives an id to each name that has none, where `find` has one. The rest of the tree stays the same objects. */
export function bindNames(
  workflow: Workflow,
  catalog: Catalog,
  find: (lookup: string, name: string, nodeId: string) => string | undefined,
): Workflow {
  const bound = new Map<Expression, Expression>();
  for (const [named, { node, lookup }] of walkWorkflow(workflow, catalog, {}).names) {
    const id =
      lookup === undefined || named.id !== undefined ? undefined : find(lookup, named.name, node?.id ?? TRIGGER_ID);
    if (id !== undefined) bound.set(named, { ...named, id });
  }
  if (bound.size === 0) return workflow;
  const bind = (expression: Expression): Expression => mapExpression(expression, (part) => bound.get(part) ?? part);
  const { trigger, oneAtATime } = workflow;
  return {
    ...workflow,
    trigger: trigger && { ...trigger, input: bind(trigger.input) as ObjectExpression },
    ...(oneAtATime && { oneAtATime: bind(oneAtATime) }),
    steps: mapNodes(workflow.steps, (node) => mapOwnExpressions(node, bind)),
  };
}
