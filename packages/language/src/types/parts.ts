import {
  ANY,
  isNever,
  isScalar,
  lazy,
  membersOf,
  UNDEFINED,
  type Field,
  type ListType,
  type Member,
  type ObjectType,
  type Type,
} from "./type.ts";
import { union } from "./union.ts";

/** A field's type, with `undefined` if it may be absent. */
export function readField(field: Field): Type {
  return (field.read ??= field.optional ? union([field.type(), UNDEFINED]) : field.type());
}

export function fieldType(object: ObjectType, key: string, field: Field): Type {
  return object.known?.get(key) ?? readField(field);
}

export function requiredKeys(object: ObjectType): readonly string[] {
  return (object.required ??= [...object.fields.keys()].filter((key) => !object.fields.get(key)!.optional));
}

/** What reading a key gives, or `undefined` if the type has no such part. A list's keys are its positions. */
export function partOf(container: ObjectType | ListType, key: string): Type | undefined {
  const known = container.known?.get(key);
  if (known) return known;
  if (container.kind === "array")
    return /^\d+$/.test(key) ? (container.elements?.[Number(key)] ?? container.item()) : undefined;
  const field = container.fields.get(key);
  return field ? fieldType(container, key, field) : container.rest?.();
}

/** The type of any one of an object's values. */
export function valuesOf(object: ObjectType): Type {
  return union([
    ...Array.from(object.fields.values(), (field) => field.type()),
    ...(object.rest ? [object.rest()] : []),
  ]);
}

export function withKnown<Container extends ObjectType | ListType>(
  container: Container,
  key: string,
  type: Type,
): Container {
  return { ...container, base: container.base ?? container, known: new Map(container.known).set(key, type) };
}

export function mapMembers(type: Type, change: (member: Member) => Type): Type {
  if (type.kind !== "union") return change(type);
  const changed = type.members.map(change);
  return changed.every((member, index) => member === type.members[index]) ? type : union(changed);
}

/** As when a literal is put in a variable, a list or an object: `"low"` is then just some text. */
export function widen(type: Type): Type {
  return mapMembers(type, widenMember);
}

function widenMember(member: Member): Member {
  return isScalar(member) && member.written === "exact" ? { ...member, written: "widened" } : member;
}

const generalised = new WeakMap<Type, Type>();

/** What a variable may hold, given its first value. An empty start, such as `[]` within it, says nothing. */
export function generalise(type: Type): Type {
  if (isScalar(type)) return generaliseMember(type);
  let general = generalised.get(type);
  if (!general) {
    const blank =
      isNever(type) || membersOf(type).every((member) => member.kind === "null" || member.kind === "undefined");
    generalised.set(type, (general = blank ? ANY : mapMembers(type, generaliseMember)));
  }
  return general;
}

function generaliseMember(given: Member): Member {
  const member = "base" in given ? given.base! : given;
  if (isScalar(member)) return { kind: member.kind, values: member.written ? undefined : member.values };
  if (member.kind === "array") return { kind: "array", item: lazy(() => generalise(member.item())) };
  if (member.kind !== "object" || member.schema) return member;
  const fields = new Map<string, Field>();
  for (const [key, field] of member.fields)
    fields.set(key, { type: lazy(() => generalise(field.type())), optional: field.optional });
  const { rest } = member;
  return {
    kind: "object",
    fields,
    rest: rest ? lazy(() => generalise(rest())) : fields.size === 0 ? () => ANY : undefined,
  };
}
