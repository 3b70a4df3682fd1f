import type { Expression } from "../../tree/expression.ts";
import { describeType } from "../../types/describe.ts";
import { isEmpty, membersOf, type Type } from "../../types/type.ts";
import type { Context } from "../context.ts";
import { brief } from "../place.ts";
import { shortList } from "../suggest.ts";
import { emptiness, requirePresent } from "./maybe-empty.ts";

/** Nobody should receive "Hi undefined" or "[object Object]". */
export function checkJoinedText(context: Context, expression: Expression, type: Type): void {
  if (type.kind === "string" || type.kind === "number" || type.kind === "any") return;
  const members = membersOf(type);
  const items = members.flatMap((member) => (member.kind === "array" ? membersOf(member.item()) : []));
  const object = [...members, ...items].find((member) => member.kind === "object");
  if (object) {
    const fields = [...object.fields.keys()];
    const pick = items.includes(object) ? "Pick a field of each item with map" : "Use one of its fields";
    const message = `${brief(expression)} is ${describeType(type)}, which cannot be joined into text. ${pick}${fields.length > 0 ? ` (${shortList(fields, 6)})` : ""}, or use JSON.stringify.`;
    context.report({ code: "type-mismatch", at: expression, message });
  } else if (items.some(isEmpty)) {
    const message = `An item of ${brief(expression, "this list")} may be ${emptiness({ kind: "union", members: items })}, and then it cannot be joined into text. Give each a fallback with ??, or drop those with .filter(Boolean).`;
    context.report({ code: "maybe-empty", severity: "warning", at: expression, message });
  } else requirePresent(context, expression, type, "be joined into text");
}
