import type { ExpressionOf } from "../../tree/expression.ts";
import type { Type } from "../../types/type.ts";
import type { Context } from "../context.ts";
import { brief } from "../place.ts";

/** `headers["X-Event"]` is never there, since headers arrive in lower case. */
export function checkKeyCase(
  context: Context,
  access: ExpressionOf<"member" | "index">,
  owner: Type,
  key: string,
): void {
  if (owner.kind !== "object" || !owner.schema?.["x-lower-case"] || key === key.toLowerCase()) return;
  const meant = key.toLowerCase();
  const { object, optional } = access;
  context.report({
    code: "unknown-field",
    severity: "warning",
    at: access,
    message: `The names in ${brief(object)} are in lower case, so "${key}" is never there. Write "${meant}".`,
    suggestions: [meant],
    certain: meant,
    adopt: (property) => ({
      replace: access,
      with: { kind: "member", object, property, ...(optional && { optional }) },
    }),
  });
}
