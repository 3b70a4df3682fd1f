import type { Expression, ObjectExpression } from "../tree/expression.ts";
import { mapChildren } from "../tree/expressions.ts";
import { childLists, withChildList } from "../tree/nodes.ts";
import type { Node } from "../tree/workflow.ts";
import { declaredName, parametersOf } from "./declarations.ts";

/** Gives the replacement for an expression, or nothing to look inside it. `inner` holds the names declared on the way in. */
export type Rewrite = (expression: Expression, inner: ReadonlySet<string>) => Expression | undefined;

/** Rewrites the uses of `name` in a list, except where an inner declaration hides it. An assignment counts as a use. */
export function rewriteUses(
  nodes: Node[],
  name: string,
  rewrite: Rewrite,
  inner: ReadonlySet<string> = new Set(),
): Node[] {
  if (inner.has(name)) return nodes;
  const rewritten = nodes.map((original) => {
    let node = mapOwnExpressions(original, (expression) => rewriteExpression(expression, name, rewrite, inner));
    if (node.kind === "assign" && node.name === name) {
      const target = rewrite({ kind: "name", name }, inner);
      if (target?.kind === "name") node = { ...node, name: target.name };
    }
    for (const list of childLists(node)) {
      const declared = [...parametersOf(node, list.slot), ...list.nodes.flatMap((child) => declaredName(child) ?? [])];
      const children = rewriteUses(list.nodes, name, rewrite, new Set([...inner, ...declared]));
      if (children !== list.nodes) node = withChildList(node, list.slot, children);
    }
    return node;
  });
  return rewritten.every((node, index) => node === nodes[index]) ? nodes : rewritten;
}

export function rewriteExpression(
  expression: Expression,
  name: string,
  rewrite: Rewrite,
  inner: ReadonlySet<string> = new Set(),
): Expression {
  const scope = expression.kind === "arrow" ? new Set([...inner, ...expression.params.flat()]) : inner;
  if (scope.has(name)) return expression;
  return (
    rewrite(expression, scope) ?? mapChildren(expression, (child) => rewriteExpression(child, name, rewrite, scope))
  );
}

/** Changes a node's own expressions, not those of its contents. If none changes, the result is the same node. */
export function mapOwnExpressions(node: Node, change: (expression: Expression) => Expression): Node {
  const patch = <Whole, Key extends keyof Whole>(whole: Whole, key: Key, value: Whole[Key]): Whole =>
    whole[key] === value ? whole : { ...whole, [key]: value };
  switch (node.kind) {
    case "step":
      return patch(node, "input", change(node.input) as ObjectExpression);
    case "value":
    case "assign":
    case "return":
      return patch(node, "value", node.value && change(node.value));
    case "if": {
      const branches = node.branches.map((branch) => patch(branch, "condition", change(branch.condition)));
      return branches.every((branch, index) => branch === node.branches[index]) ? node : { ...node, branches };
    }
    case "for":
    case "each":
      return patch(node, "list", change(node.list));
    case "while":
      return patch(node, "condition", change(node.condition));
    case "throw":
      return patch(node, "message", change(node.message));
    default:
      return node;
  }
}
