import type { Expression } from "../../tree/expression.ts";
import type { Context } from "../context.ts";

function blankIn(expression: Expression): Expression | undefined {
  if (expression.kind === "undefined") return expression;
  if (expression.kind === "unary" && expression.operator === "!") return blankIn(expression.operand);
  // `a || undefined` is an idiom, but only in a value.
  return expression.kind === "binary" && (expression.operator === "&&" || expression.operator === "||")
    ? (blankIn(expression.left) ?? blankIn(expression.right))
    : undefined;
}

/** The canvas keeps a field that is not filled in yet as `undefined`. */
export function checkFilledIn(context: Context, expression: Expression, message: string): boolean {
  const isCondition = context.node?.kind === "if" || context.node?.kind === "while";
  const blank = isCondition || expression.kind === "undefined" ? blankIn(expression) : undefined;
  if (blank) context.report({ code: "missing-input", at: blank, message });
  return !blank;
}
