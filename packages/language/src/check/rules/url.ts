import type { Expression } from "../../tree/expression.ts";
import type { Context } from "../context.ts";
import { brief } from "../place.ts";

function firstPiece(expression: Expression): string | Expression {
  if (expression.kind === "literal" && typeof expression.value === "string") return expression.value;
  if (expression.kind === "binary" && expression.operator === "+") return firstPiece(expression.left);
  const [first] = expression.kind === "template" ? expression.parts : [];
  return first === undefined ? expression : typeof first === "string" ? first : firstPiece(first);
}

/** Values that are joined into an address are escaped, so one cannot supply its start. */
export function checkUrl(context: Context, url: Expression): void {
  const joined = (url.kind === "template" && url.parts.length > 1) || (url.kind === "binary" && url.operator === "+");
  const start = firstPiece(url);
  if (!joined || typeof start === "string" || start.kind === "raw" || start.kind === "conditional") return;
  const repair = `raw(${brief(start, "value")})`;
  context.report({
    code: "invalid-value",
    severity: "warning",
    at: start,
    message: `${brief(start)} will be escaped, like every value joined into an address, so it cannot supply the https:// start. Write the start out, or use ${repair} if you trust it.`,
    suggestions: [repair],
  });
}
