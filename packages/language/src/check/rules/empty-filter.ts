import { membersOf, UNDEFINED, type Type } from "../../types/type.ts";
import type { Context } from "../context.ts";
import { brief } from "../place.ts";

/** A filter whose value is `undefined` would be left out, and so match everything. The run stops instead. */
export function checkFilter(context: Context, given: Type, seen = new Set<Type>()): void {
  for (const member of membersOf(given)) {
    if (seen.has(member) || (member.kind !== "array" && member.kind !== "object") || member.schema) continue;
    seen.add(member);
    if (member.kind === "array") checkFilter(context, member.item(), seen);
    for (const [key, field] of member.kind === "object" ? member.fields : []) {
      const { entry } = field;
      if (entry && membersOf(field.type()).includes(UNDEFINED)) {
        const message = `The filter "${key}" needs a value, but ${brief(entry.value, "this")} may be undefined, which would stop the step. Test it with if first, or give a fallback with ??.`;
        context.report({ code: "maybe-empty", severity: "warning", at: entry.value, subject: entry.value, message });
      } else checkFilter(context, field.type(), seen);
    }
  }
}
