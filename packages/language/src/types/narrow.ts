import { mapMembers, partOf, withKnown } from "./parts.ts";
import {
  isEmpty,
  isNever,
  isScalar,
  membersOf,
  NEVER,
  UNDEFINED,
  type Member,
  type Primitive,
  type Scalar,
  type Type,
} from "./type.ts";

/** What is left of one member of a type when a condition is known to hold. */
export type Sieve = (member: Member) => Type;

/** One step from a value to its part. `read` gives the part when the key is not a literal one. */
export type PathStep = { key: string; optional: boolean; read?: (member: Member) => Type | undefined };

function keepValues(scalar: Scalar, keep: (value: Primitive) => boolean): Type {
  const all = scalar.values ?? (scalar.kind === "boolean" ? [true, false] : undefined);
  if (!all) return scalar;
  const values = all.filter(keep);
  if (values.length === all.length) return scalar;
  return values.length === 0 ? NEVER : { ...scalar, values, base: scalar.base ?? scalar };
}

export function truthy(holds: boolean): Sieve {
  return (member) => {
    if (isScalar(member)) return keepValues(member, (value) => Boolean(value) === holds);
    return isEmpty(member) === holds ? NEVER : member;
  };
}

export function present(holds: boolean): Sieve {
  return (member) => (isEmpty(member) === holds ? NEVER : member);
}

/** Keeps the listed numbers that pass a test. */
export function ofNumbers(keep: (value: Primitive) => boolean): Sieve {
  return (member) => (member.kind === "number" ? keepValues(member, keep) : member);
}

export function ofKind(kinds: readonly Member["kind"][], holds: boolean): Sieve {
  return (member) => (kinds.includes(member.kind) === holds ? member : NEVER);
}

/** The value is, or is not, the same as some value of the other type. */
export function equalTo(other: Type, holds: boolean): Sieve {
  if (other.kind === "any") return (member) => member;
  if (!holds) {
    if (isEmpty(other)) return ofKind([other.kind as Member["kind"]], false);
    const only = isScalar(other) && other.values?.length === 1 ? other.values[0] : undefined;
    return (member) =>
      only !== undefined && isScalar(member) ? keepValues(member, (value) => value !== only) : member;
  }
  return (member) => {
    const alike = membersOf(other).filter(({ kind }) => kind === member.kind);
    if (alike.length === 0) return NEVER;
    if (!isScalar(member) || !(alike as Scalar[]).every(({ values }) => values)) return member;
    const values = (alike as Scalar[]).flatMap((scalar) => scalar.values!);
    if (member.values || member.kind === "boolean") return keepValues(member, (value) => values.includes(value));
    return { ...member, values, base: member.base ?? member };
  };
}

/**
 * Sieves the part of a value at the end of a path. A member whose part is left with nothing is dropped
 * whole, which is what tells the objects of a union apart. `any` is never narrowed.
 */
export function narrow(type: Type, path: readonly PathStep[], sieve: Sieve): Type {
  const narrowed = sift(type, path, sieve, 0, true);
  // Where the condition cannot hold at all, only that part is impossible, and the others can still be checked.
  return isNever(narrowed) && path.length > 0 ? sift(type, path, sieve, 0, false) : narrowed;
}

function sift(type: Type, path: readonly PathStep[], sieve: Sieve, from: number, drop: boolean): Type {
  const step = path[from];
  return mapMembers(type, (member) => {
    if (member.kind === "any") return member;
    if (!step) return sieve(member);
    if (isEmpty(member)) return step.optional && !isNever(sieve(UNDEFINED)) ? member : NEVER;
    if (member.kind !== "object" && member.kind !== "array") return member;
    const part = member.known?.get(step.key) ?? (step.read ? step.read(member) : partOf(member, step.key));
    if (!part)
      return drop && member.kind === "object" && isNever(sift(UNDEFINED, path, sieve, from + 1, drop)) ? NEVER : member;
    const narrowed = sift(part, path, sieve, from + 1, drop);
    if (narrowed === part) return member;
    // A list's item, or a record's value, may be absent whatever its type says.
    const certain = member.kind === "object" && member.fields.has(step.key);
    if (isNever(narrowed) && drop) return certain ? NEVER : member;
    return withKnown(member, step.key, narrowed);
  });
}
