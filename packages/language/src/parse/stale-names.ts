import type { ExpressionOf } from "../tree/expression.ts";
import { walkExpression } from "../tree/expressions.ts";
import { expressionsOf, walkNodes } from "../tree/nodes.ts";
import type { Workflow } from "../tree/workflow.ts";

function boundNames(workflow: Workflow): ExpressionOf<"named">[] {
  const expressions = [...walkNodes(workflow.steps)].flatMap(expressionsOf);
  if (workflow.trigger) expressions.push(workflow.trigger.input);
  return expressions
    .flatMap((expression) => [...walkExpression(expression)])
    .filter((part) => part.kind === "named")
    .filter((part) => part.id !== undefined);
}

/**
 * Whoever changes `named("#wins", "C1")` to `named("#sales", "C1")` means another channel, yet the id is what
 * would run. So the id is dropped from the freshly read tree, and the new name is looked up.
 */
export function dropStaleIds(fresh: Workflow, previous: Workflow): void {
  const before = Map.groupBy(boundNames(previous), (named) => named.id);
  if (before.size === 0) return;
  for (const named of boundNames(fresh)) {
    if (before.get(named.id)?.every(({ name }) => name !== named.name)) delete named.id;
  }
}
