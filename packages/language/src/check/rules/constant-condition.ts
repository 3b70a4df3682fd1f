import type { Expression } from "../../tree/expression.ts";
import type { Context } from "../context.ts";
import { brief } from "../place.ts";

function isConstant(e: Expression): boolean {
  // `while (true)` and `if (false)` are meant.
  if (e.kind === "literal") return typeof e.value !== "boolean";
  return e.kind === "template" || e.kind === "array" || e.kind === "object" || e.kind === "named";
}

/** `stage === "Won" || "Lost"` holds for every stage. */
export function checkTested(context: Context, test: Expression): void {
  if (test.kind === "binary" && (test.operator === "&&" || test.operator === "||")) {
    if (test.left.kind === "binary") checkTested(context, test.left);
    return checkTested(context, test.right);
  }
  if (!isConstant(test)) return;
  const message = `${brief(test)} is not a test, so it comes out the same every time. Compare something with it, as in value === ${brief(test, "…")}.`;
  context.report({ code: "type-mismatch", severity: "warning", at: test, message });
}

/** In `a + b ?? 0`, the fallback is for the sum, which is never empty. */
export function checkFallback(context: Context, left: Expression): void {
  const computed = left.kind === "unary" || (left.kind === "binary" && !["&&", "||", "??"].includes(left.operator));
  if (!computed && !(isConstant(left) && !(left.kind === "literal" && left.value === null))) return;
  const message = `${brief(left)} is never null or undefined, so the fallback after it is never used. Put brackets around the part that it is for: (value ?? fallback).`;
  context.report({ code: "type-mismatch", severity: "warning", at: left, message });
}
