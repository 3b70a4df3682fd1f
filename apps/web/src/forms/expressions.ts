import type { BinaryOperator, Expression } from "@heddle/language";
import { isPropertyName } from "@heddle/language/tree/identifiers";

export const BLANK: Expression = { kind: "undefined" };

export const literal = (value: string | number | boolean | null): Expression => ({ kind: "literal", value });
export const name = (text: string): Expression => ({ kind: "name", name: text });
export const not = (operand: Expression): Expression => ({ kind: "unary", operator: "!", operand });

export function binary(left: Expression, operator: BinaryOperator, right: Expression): Expression {
  return { kind: "binary", operator, left, right };
}

export function member(object: Expression, property: string, optional = false): Expression {
  const maybe = optional ? ({ optional: true } as const) : {};
  if (isPropertyName(property)) return { kind: "member", object, property, ...maybe };
  return { kind: "index", object, index: literal(property), ...maybe };
}

export function method(object: Expression, property: string, ...args: Expression[]): Expression {
  return { kind: "call", callee: member(object, property), args };
}

export function textOf(value: Expression | undefined): string | undefined {
  return value?.kind === "literal" && typeof value.value === "string" ? value.value : undefined;
}

export function unlessBlank(value: Expression | undefined): Expression | undefined {
  return value?.kind === "undefined" ? undefined : value;
}
