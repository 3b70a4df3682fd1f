import {
  type Expression,
  expressionsOf,
  mapExpression,
  mapNodes,
  type ObjectExpression,
  TRIGGER_ID,
  walkExpression,
  walkNodes,
  type Workflow,
} from "@heddle/language";
import { mapOwnExpressions } from "@heddle/language/edits/references";

/** Every part of every expression in a workflow, with the id of the node that holds it. */
export function* allExpressions(workflow: Workflow): Generator<{ nodeId: string; expression: Expression }> {
  for (const expression of workflow.trigger ? walkExpression(workflow.trigger.input) : [])
    yield { nodeId: TRIGGER_ID, expression };
  for (const node of walkNodes(workflow.steps)) {
    for (const root of expressionsOf(node)) {
      for (const expression of walkExpression(root)) yield { nodeId: node.id, expression };
    }
  }
}

export function mapAllExpressions(
  workflow: Workflow,
  change: (expression: Expression, nodeId: string) => Expression,
): Workflow {
  const { trigger } = workflow;
  const mapRoot = (root: Expression, nodeId: string): Expression => mapExpression(root, (part) => change(part, nodeId));
  return {
    ...workflow,
    trigger: trigger && { ...trigger, input: mapRoot(trigger.input, TRIGGER_ID) as ObjectExpression },
    steps: mapNodes(workflow.steps, (node) => mapOwnExpressions(node, (root) => mapRoot(root, node.id))),
  };
}

/** The names of the fields that a workflow reads. */
export function fieldsRead(workflow: Workflow): Set<string> {
  return new Set(
    allExpressions(workflow).flatMap(({ expression }) => (expression.kind === "member" ? [expression.property] : [])),
  );
}
