import type { Json, JsonObject } from "../values/json.ts";
import type { Expression, ObjectExpression } from "./expression.ts";

/** The expression that spells out a value. */
export function toExpression(value: JsonObject): ObjectExpression;
export function toExpression(value: Json | undefined): Expression;
export function toExpression(value: Json | undefined): Expression {
  if (value === undefined) return { kind: "undefined" };
  if (typeof value === "bigint") return { kind: "bigInteger", digits: String(value) };
  if (value === null || typeof value !== "object") return { kind: "literal", value };
  if (Array.isArray(value)) return { kind: "array", items: value.map((item) => toExpression(item)) };
  return {
    kind: "object",
    entries: Object.entries(value)
      .filter(([, field]) => field !== undefined)
      .map(([key, field]) => ({ kind: "property", key, value: toExpression(field) })),
  };
}

/** The value of an expression that is spelt out in full, else `undefined`. */
export function constantValue(expression: Expression | undefined): Json | undefined {
  switch (expression?.kind) {
    case "literal":
      return expression.value;
    case "bigInteger":
      return BigInt(expression.digits);
    case "verbatim":
      return expression.text;
    case "template":
      return expression.parts.every((part) => typeof part === "string") ? expression.parts.join("") : undefined;
    case "unary": {
      const operand = expression.operator === "-" ? constantValue(expression.operand) : undefined;
      return typeof operand === "number" ? -operand : undefined;
    }
    case "array": {
      const items = expression.items.map((item) => (item.kind === "spread" ? undefined : constantValue(item)));
      return items.every((item) => item !== undefined) ? items : undefined;
    }
    case "object": {
      const fields: [string, Json][] = [];
      for (const entry of expression.entries) {
        const value = constantValue(entry.value);
        if (entry.kind !== "property" || value === undefined) return undefined;
        fields.push([entry.key, value]);
      }
      return Object.fromEntries(fields);
    }
    default:
      return undefined;
  }
}
