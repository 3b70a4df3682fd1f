import type { Expression } from "../tree/expression.ts";
import { printExpression } from "./expression.ts";

/** An expression as the text of a canvas field: `Hello {{contact.Name}}`. */
export function printField(expression: Expression): string {
  if (expression.kind === "literal" && typeof expression.value === "string" && !expression.value.includes("{{")) {
    return expression.value;
  }
  if (expression.kind === "template" && expression.parts.length > 1 && expression.parts.every(isPlain)) {
    return expression.parts.map((part) => (typeof part === "string" ? part : inBraces(part))).join("");
  }
  return inBraces(expression);
}

function isPlain(part: string | Expression): boolean {
  return typeof part !== "string" || !/\{\{|\{$/.test(part);
}

function inBraces(expression: Expression): string {
  const code = printExpression(expression);
  return code.startsWith("{") || code.endsWith("}") ? `{{ ${code} }}` : `{{${code}}}`;
}
