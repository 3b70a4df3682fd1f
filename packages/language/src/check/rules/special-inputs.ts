import type { Expression, ObjectExpression } from "../../tree/expression.ts";
import type { ObjectType, Type } from "../../types/type.ts";
import type { Context } from "../context.ts";
import { checkFilter } from "./empty-filter.ts";
import { checkReadSteps } from "./read-steps.ts";
import { checkSchemaLiteral } from "./schema-literal.ts";
import { checkUrl } from "./url.ts";

/** Inputs for which it matters how the value is written, not only what type it has. */
export function checkSpecialInputs(context: Context, input: ObjectExpression, given: Type, wanted: ObjectType): void {
  if (wanted.schema?.["x-filter"]) checkFilter(context, given);
  for (const entry of input.entries) {
    if (entry.kind !== "property") continue;
    const type = wanted.fields.get(entry.key)?.type();
    const schema = type && "schema" in type ? type.schema : undefined;
    if (schema?.format === "json-schema") checkSchemaLiteral(context, entry.value);
    else if (schema?.format === "code") checkCode(context, entry.value, schema.maxLength);
    else if (schema?.["x-sink"] === "url") checkUrl(context, entry.value);
    else if (schema?.items?.format === "read-step") checkReadSteps(context, entry.value);
    else if (schema?.["x-filter"] && given.kind === "object") checkFilter(context, given.fields.get(entry.key)!.type());
  }
}

function checkCode(context: Context, value: Expression, longest = Infinity): void {
  if (value.kind === "code" && value.source.length > longest) {
    const message = `The code is longer than ${longest.toLocaleString("en")} characters. Pass its data in through input.`;
    context.report({ code: "invalid-value", at: value, message });
  }
  if (value.kind === "code" || context.diagnostics.at(-1)?.nodeId === context.node?.id) return;
  context.report({
    code: "type-mismatch",
    at: value,
    message: "The code must be a function that is written right here: async (input) => { … }.",
  });
}
