import {
  isEmpty,
  isScalar,
  lazy,
  membersOf,
  NEVER,
  type AnyType,
  type Field,
  type ListType,
  type Member,
  type ObjectType,
  type Scalar,
  type Type,
} from "./type.ts";

/** Past this many objects or lists that the workflow wrote, they are told apart no longer. */
const MOST_SHAPES = 12;

export function union(types: readonly Type[]): Type {
  if (types.length === 1 || (types.length === 2 && types[0] === types[1])) return types[0]!;
  const all: Member[] = [];
  let distinct = true;
  for (const type of types) {
    for (const member of membersOf(type)) {
      // Most unions only add null or undefined to something, and need no merging.
      let alike: Member | undefined;
      for (let at = 0; distinct && !alike && at < all.length; at++) if (all[at]!.kind === member.kind) alike = all[at];
      if (alike === member) continue;
      distinct &&= alike === undefined && member.kind !== "any";
      all.push(member);
    }
  }
  // The copy has no room to grow, and many unions are kept for as long as the catalog.
  return distinct ? unionOfMembers(all.slice()) : merge(new Set(all));
}

function unionOfMembers(members: Member[]): Type {
  return members.length === 1 ? members[0]! : members.length === 0 ? NEVER : { kind: "union", members };
}

function merge(given: Set<Member>): Type {
  const groups = new Map<unknown, Member[]>();
  let any: AnyType | undefined;
  for (const member of given) {
    if (member.kind === "any") any = any && !member.failed ? any : member;
    else if (!("base" in member && given.has(member.base!))) {
      const key = groupOf(member);
      if (!groups.get(key)?.push(member)) groups.set(key, [member]);
    }
  }
  // A name must still reach its lookup from `value ?? named("#wins")`.
  const names = any && [...given].flatMap((member) => ("names" in member && member.names) || []);
  if (any) return names!.length > 0 ? { ...any, names } : any;
  const members = Array.from(groups.values(), (group) => (group.length === 1 ? group[0]! : mergeGroup(group)));
  return unionOfMembers(members.length > MOST_SHAPES ? collapse(members) : members);
}

export function filterMembers(type: Type, keep: (member: Member) => boolean): Type {
  if (type.kind !== "union") return keep(type) ? type : NEVER;
  const kept = type.members.filter(keep);
  return kept.length === type.members.length ? type : unionOfMembers(kept);
}

export function withoutEmpty(type: Type): Type {
  return filterMembers(type, isPresent);
}

const isPresent = (member: Member): boolean => !isEmpty(member);

/** Members of one group become one member. */
function groupOf(member: Member): unknown {
  if ("base" in member) return member.base;
  if (!isScalar(member)) return isEmpty(member) ? member.kind : member;
  if (member.names) return "names";
  return member.values ? `${member.kind} ${member.written}` : (member.schema ?? member.kind);
}

function mergeGroup(group: Member[]): Member {
  const first = group[0]!;
  if (isScalar(first)) {
    const scalars = group as Scalar[];
    if (first.names) return { ...first, names: [...new Set(scalars.flatMap((scalar) => scalar.names!))] };
    if (!scalars.every((scalar) => scalar.values)) return first.base ?? first;
    const values = [...new Set(scalars.flatMap((scalar) => scalar.values!))];
    return first.base?.values?.length === values.length ? first.base : { ...first, values };
  }
  if (first.kind !== "object" && first.kind !== "array") return first;
  const narrowed = group as (ObjectType | ListType)[];
  const known = new Map<string, Type>();
  for (const key of first.known?.keys() ?? []) {
    const types = narrowed.map((member) => member.known?.get(key));
    if (types.every((type) => type !== undefined)) known.set(key, union(types));
  }
  return known.size > 0 ? { ...first, known } : (first.base ?? first);
}

function collapse(members: Member[]): Member[] {
  const objects = members.filter((member): member is ObjectType => member.kind === "object" && !member.schema);
  const lists = members.filter((member): member is ListType => member.kind === "array" && !member.schema);
  const rest = members.filter((member) => (member.kind !== "object" && member.kind !== "array") || member.schema);
  return [
    ...rest,
    ...(objects.length > 1 ? [mergeObjects(objects)] : objects),
    ...(lists.length > 1 ? [mergeLists(lists)] : lists),
  ];
}

function mergeLists(lists: ListType[]): ListType {
  const length = lists[0]!.elements?.length;
  const alike =
    length !== undefined && length <= MOST_SHAPES && lists.every((list) => list.elements?.length === length);
  const elements = alike
    ? Array.from({ length }, (_, index) => union(lists.map((list) => list.elements![index]!)))
    : undefined;
  return { kind: "array", item: lazy(() => union(lists.map((list) => list.item()))), elements };
}

function mergeObjects(objects: ObjectType[]): ObjectType {
  const fields = new Map<string, Field>();
  for (const [key, found] of Map.groupBy(
    objects.flatMap((object) => [...object.fields]),
    ([name]) => name,
  )) {
    const optional = found.length < objects.length || found.some(([, field]) => field.optional);
    fields.set(key, {
      type: lazy(() => union(found.map(([, field]) => field.type()))),
      optional,
      entry: found[0]![1].entry,
    });
  }
  const rests = objects.flatMap((object) => object.rest ?? []);
  return { kind: "object", fields, ...(rests.length > 0 && { rest: lazy(() => union(rests.map((rest) => rest()))) }) };
}
