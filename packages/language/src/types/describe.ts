import { isEmpty, isNever, membersOf, type Member, type Type } from "./type.ts";

const WORDS: Record<Member["kind"], [one: string, many: string]> = {
  any: ["any value", "values"],
  null: ["null", "nulls"],
  undefined: ["undefined", "undefined values"],
  string: ["text", "texts"],
  number: ["a number", "numbers"],
  boolean: ["true or false", "true or false values"],
  array: ["a list", "lists"],
  object: ["an object", "objects"],
};

/** In plain words, for a message: `text`, `a list of numbers`. */
export function describeType(type: Type): string {
  const members = membersOf(type);
  const present = members.filter((member) => !isEmpty(member));
  return [...new Set((present.length > 0 ? present : members).map(describeMember))].join(" or ") || "nothing";
}

function describeMember(member: Member): string {
  const item = member.kind === "array" ? member.item() : undefined;
  if (!item || item.kind === "any" || isNever(item)) return WORDS[member.kind][0];
  return `a list of ${[...new Set(membersOf(item).map(({ kind }) => WORDS[kind][1]))].join(" or ")}`;
}
