import type { ObjectExpression } from "../../tree/expression.ts";
import { walkExpression } from "../../tree/expressions.ts";
import type { Context } from "../context.ts";

const FIXED = new Set(["literal", "undefined", "bigInteger", "array", "object", "named", "verbatim"]);

/** A trigger is set up before any run, so nothing in its input can be worked out. */
export function checkFixedInput(context: Context, input: ObjectExpression): boolean {
  for (const part of walkExpression(input)) {
    if (FIXED.has(part.kind)) continue;
    context.report({
      code: "unsupported-syntax",
      at: part,
      message: "A trigger's settings are fixed. Write the value out, with no calculation.",
    });
    return false;
  }
  return true;
}
