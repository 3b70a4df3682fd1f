import type { Expression } from "../../tree/expression.ts";
import { describeType } from "../../types/describe.ts";
import { membersOf, type ObjectType, type Type } from "../../types/type.ts";
import type { Context } from "../context.ts";
import { brief } from "../place.ts";
import { advise, nearMatches } from "../suggest.ts";

type Access = Expression & { object: Expression; optional?: true };

const objectsIn = (type: Type): ObjectType[] => membersOf(type).filter((member) => member.kind === "object");

export function reportUnknownField(context: Context, access: Access, owner: Type, key: string): void {
  if (context.isFull()) return void context.report({ code: "unknown-field", message: "" });
  const objects = objectsIn(owner);
  const shown = brief(access.object);
  const fields =
    objects.length > 0
      ? [...new Set(objects.flatMap((object) => [...object.fields.keys()]))]
      : owner.kind === "number"
        ? []
        : ["length"];
  const matches = nearMatches(key, fields);
  let advice =
    objects.length > 0 || matches.suggestions.length > 0 ? advise(matches, fields, "It has") : "Use the value itself.";
  const holder = matches.certain === undefined ? holderOf(objects, key) : undefined;
  if (holder !== undefined) {
    matches.suggestions.unshift(`${holder}.${key}`);
    advice = `Did you mean ${brief(access.object, "value")}.${holder}.${key}?`;
  } else if (membersOf(owner).some((member) => member.kind === "array") && matches.suggestions.length === 0) {
    advice = `Take one item first, as in ${brief(access.object, "list")}[0].${key}, or go through them with for or map.`;
  }
  const { certain, suggestions } = matches;
  const read = (object: Expression, property: string, depth: number): Expression => ({
    kind: "member",
    object,
    property,
    ...(depth === 0 && access.optional && { optional: true }),
  });
  context.reportOnce(`field ${key} of ${owner.kind} ${fields.join()}`, {
    code: "unknown-field",
    at: access,
    message: `${objects.length > 0 ? shown : `${shown} is ${describeType(owner)}, which`} has no field "${key}". ${advice}`,
    suggestions,
    certain,
    adopt: (meant) => ({
      replace: access,
      with: (fields.includes(meant) ? [meant] : meant.split(".")).reduce(read, access.object),
    }),
  });
}

/** The field one level down that has this key, as `body` has in `trigger.body.email`. */
function holderOf(objects: ObjectType[], key: string): string | undefined {
  for (const { fields } of objects) {
    if (fields.size > 30) continue;
    for (const [name, field] of fields) if (objectsIn(field.type()).some((inner) => inner.fields.has(key))) return name;
  }
  return undefined;
}
