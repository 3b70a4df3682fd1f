import type { Expression, JsonSchema } from "@heddle/language";
import { literal, method, name } from "./expressions";
import type { DataScope } from "./form-context";
import { shapesOf } from "./schema-traits";

export const NOW: Expression = { kind: "call", callee: name("now"), args: [] };

export const localZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

export const dayOf = (time: Expression): Expression => method(name("dates"), "day", time, literal(localZone()));

/** Whether a schema holds a day or a moment. One that was learnt from a sample shows it only by its example. */
export function timeKindOf(schema: JsonSchema, root: JsonSchema = schema): "date" | "date-time" | undefined {
  const [shape] = shapesOf(schema, root);
  if (shape?.format === "date" || shape?.format === "date-time") return shape.format;
  const [day, clock] = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?$/.exec(String(shape?.examples?.[0])) ?? [];
  return day ? (clock ? "date-time" : "date") : undefined;
}

/** A field for a day refuses a moment, so it gets that moment's day. */
export function fittedTo(wanted: JsonSchema, picked: Expression, scope: DataScope): Expression {
  return timeKindOf(wanted) === "date" && timeKindOf(scope.schemaOf(picked)) === "date-time" ? dayOf(picked) : picked;
}
