import type { Expression } from "../../tree/expression.ts";
import { membersOf, type Member, type Type } from "../../types/type.ts";
import { withoutEmpty } from "../../types/union.ts";
import type { Finding } from "../context.ts";
import { brief } from "../place.ts";

const has = (type: Type, kind: Member["kind"]): boolean => membersOf(type).some((member) => member.kind === kind);

/** How to get from one kind of value to another. */
export function conversionAdvice(found: Type, wanted: Type): string {
  if (membersOf(withoutEmpty(found)).some(({ kind }) => has(wanted, kind)))
    return "Test which it is first, with typeof or Array.isArray.";
  if (has(found, "array"))
    return has(wanted, "string")
      ? 'Join it with .join(", "), or take one item.'
      : "Take one item, loop over it, or use its length.";
  if (has(found, "object")) return "Use one of its fields.";
  if (has(wanted, "array")) return "Put it in a list: [value].";
  if (has(wanted, "string")) return "Convert it with String(value).";
  if (has(wanted, "number")) return "Write a number without quotes, or convert it with Number(value).";
  return has(wanted, "boolean") ? "Write true or false, or compare it with ===." : "Write it as { field: value }.";
}

/** A replacement that can only be what was meant: `5` for `"5"`, or a list of the one value. */
export function conversionFor(expression: Expression, found: Type, wanted: Type): Finding["fix"] {
  const value = expression.kind === "literal" ? expression.value : undefined;
  const list = membersOf(wanted).find((member) => member.kind === "array");
  let replacement: Expression | undefined;
  if (
    typeof value === "string" &&
    has(wanted, "number") &&
    String(Number(value)) === value &&
    Number.isFinite(Number(value))
  ) {
    replacement = { kind: "literal", value: Number(value) };
  } else if ((value === "true" || value === "false") && has(wanted, "boolean")) {
    replacement = { kind: "literal", value: value === "true" };
  } else if (list && found.kind !== "union" && has(list.item(), found.kind) && !String(value).includes(",")) {
    replacement = { kind: "array", items: [expression] };
  }
  return replacement && { title: `Use ${brief(replacement, "a list of it")}`, replace: expression, with: replacement };
}
