import type { JsonSchema } from "../catalog/schema.ts";
import type { ExpressionOf, Property } from "../tree/expression.ts";

export type Primitive = string | number | boolean;

/** Parts are computed on first use, since schemas can be huge and can refer to themselves. */
export type Lazy = () => Type;

export type Type = Member | { kind: "union"; members: Member[] };
export type Member = AnyType | { kind: "null" } | { kind: "undefined" } | Scalar | ListType | ObjectType;

/** `failed` marks the result of a mistake that has been reported, so that nothing more is said about it. */
export type AnyType = { kind: "any"; failed?: true; schema?: JsonSchema; names?: Scalar["names"] };

export type Scalar = {
  kind: "string" | "number" | "boolean";
  /** All that it can be. */
  values?: readonly Primitive[];
  /** Its values were written in the workflow. Once `widened`, as in a variable, it may be compared with others. */
  written?: "exact" | "widened";
  /** The `named(…)` that it may hold. */
  names?: readonly ExpressionOf<"named">[];
  schema?: JsonSchema;
  /** What it was narrowed from. */
  base?: Scalar;
};

type Container<Self> = {
  schema?: JsonSchema;
  root?: JsonSchema;
  /** What conditions have shown about its parts, by key. */
  known?: ReadonlyMap<string, Type>;
  base?: Self;
};

export interface ListType extends Container<ListType> {
  kind: "array";
  item: Lazy;
  /** Each item's own type, when the length is fixed. */
  elements?: readonly Type[];
}

export interface ObjectType extends Container<ObjectType> {
  kind: "object";
  fields: ReadonlyMap<string, Field>;
  /** The type of other fields. Without it, the object is closed. */
  rest?: Lazy;
  /** Kept by `requiredKeys`. */
  required?: readonly string[];
}

/** `entry` is where the workflow wrote it. `read` is kept by `readField`. */
export type Field = { type(): Type; optional?: boolean; entry?: Property; read?: Type };

export const ANY: AnyType = { kind: "any" };
export const FAILED: AnyType = { kind: "any", failed: true };
export const NEVER: Type = { kind: "union", members: [] };
export const NULL: Member = { kind: "null" };
export const UNDEFINED: Member = { kind: "undefined" };
export const STRING: Scalar = { kind: "string" };
export const NUMBER: Scalar = { kind: "number" };
export const BOOLEAN: Scalar = { kind: "boolean" };

export function lazy(compute: () => Type): Lazy {
  let type: Type | undefined;
  return () => (type ??= compute());
}

export function literalType(value: Primitive | null): Member {
  return value === null ? NULL : { kind: typeof value as Scalar["kind"], values: [value], written: "exact" };
}

export function listOf(item: Type): ListType {
  return { kind: "array", item: () => item };
}

export function recordOf(rest: Type): ObjectType {
  return { kind: "object", fields: new Map(), rest: () => rest };
}

export function objectOf(fields: Iterable<readonly [string, Type]>): ObjectType {
  return { kind: "object", fields: new Map(Array.from(fields, ([key, type]) => [key, { type: () => type }])) };
}

export function membersOf(type: Type): readonly Member[] {
  return type.kind === "union" ? type.members : [type];
}

export function isScalar(type: Type): type is Scalar {
  return type.kind === "string" || type.kind === "number" || type.kind === "boolean";
}

export function isEmpty(type: Type): boolean {
  return type.kind === "null" || type.kind === "undefined";
}

export function isNever(type: Type): boolean {
  return type.kind === "union" && type.members.length === 0;
}

export function isFailed(type: Type): boolean {
  return type.kind === "any" && type.failed === true;
}
