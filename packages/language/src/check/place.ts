import type { Edit } from "../edits/edit.ts";
import { mapOwnExpressions } from "../edits/references.ts";
import { printExpression } from "../print/expression.ts";
import type { Expression, ObjectExpression } from "../tree/expression.ts";
import { mapExpression, walkExpression } from "../tree/expressions.ts";
import { expressionsOf } from "../tree/nodes.ts";
import { TRIGGER_ID, type Node, type Workflow } from "../tree/workflow.ts";

const FIELD_NAMES: Partial<Record<Node["kind"], string>> = {
  while: "condition",
  for: "list",
  each: "list",
  throw: "message",
};

function contains(expression: Expression, part: object): boolean {
  for (const inner of walkExpression(expression)) {
    if (inner === part || (inner.kind === "object" && (inner.entries as object[]).includes(part))) return true;
  }
  return false;
}

function pathWithin(expression: Expression, part: object): string[] {
  if (expression.kind === "object") {
    const entry = expression.entries.find((candidate) => candidate === part || contains(candidate.value, part));
    if (entry?.kind === "property") return [entry.key, ...pathWithin(entry.value, part)];
  }
  return [];
}

/** The input of a step, or the field of a block, that holds this part. */
export function inputPathOf(workflow: Workflow, node: Node | undefined, part: object): string | undefined {
  if (!node && workflow.oneAtATime && contains(workflow.oneAtATime, part)) return "oneAtATime";
  if (!node) return workflow.trigger ? pathWithin(workflow.trigger.input, part).join(".") : undefined;
  if (node.kind === "step") return pathWithin(node.input, part).join(".");
  const index = expressionsOf(node).findIndex((expression) => contains(expression, part));
  if (index < 0) return undefined;
  return node.kind === "if" ? `condition.${index}` : (FIELD_NAMES[node.kind] ?? "value");
}

export function editsReplacing(
  workflow: Workflow,
  node: Node | undefined,
  old: Expression,
  replacement: Expression,
): Edit[] {
  const replace = (whole: Expression): Expression =>
    mapExpression(whole, (part) => (part === old ? replacement : part));
  if (node && node.kind !== "step") return [{ op: "update", id: node.id, node: mapOwnExpressions(node, replace) }];
  const owner = node ?? workflow.trigger;
  const input = owner && (replace(owner.input) as ObjectExpression);
  if (!input || input === owner.input)
    return workflow.oneAtATime ? [{ op: "update", workflow: { oneAtATime: replace(workflow.oneAtATime) } }] : [];
  const changed = input.entries.find((entry, index) => entry !== owner.input.entries[index]);
  if (changed?.kind === "property" && old !== owner.input) {
    return [{ op: "update", id: node?.id ?? TRIGGER_ID, input: [changed.key], value: changed.value }];
  }
  return [
    node
      ? { op: "update", id: node.id, node: { ...node, input } }
      : { op: "update", workflow: { trigger: { ...workflow.trigger!, input } } },
  ];
}

/** An expression as a message can show it. */
export function brief(expression: Expression, otherwise = "this value"): string {
  const code = printExpression(expression);
  return code.length <= 70 ? code : otherwise;
}
