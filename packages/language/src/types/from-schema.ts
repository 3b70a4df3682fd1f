import { alternativesOf, followRef, resolveSchema, typesOf } from "../catalog/resolve-schema.ts";
import type { JsonSchema, SchemaType } from "../catalog/schema.ts";
import { definitionsRoot } from "../catalog/schemas-for.ts";
import {
  ANY,
  lazy,
  NEVER,
  NULL,
  UNDEFINED,
  type Field,
  type ListType,
  type Member,
  type ObjectType,
  type Primitive,
  type Type,
} from "./type.ts";
import { union } from "./union.ts";

const types = new WeakMap<JsonSchema, WeakMap<JsonSchema, Type>>();
const definitionNames = new WeakMap<Type, string>();

/** Keywords that say nothing about which values fit. */
const REMARKS = new Set([
  "title",
  "description",
  "default",
  "example",
  "examples",
  "deprecated",
  "readOnly",
  "writeOnly",
  "discriminator",
  "$defs",
  "$schema",
  "x-advanced",
]);

/** The name of the definition that a type was reached through, if any. */
export function definitionName(type: Type): string | undefined {
  return definitionNames.get(type);
}

/** The same schema always gives the same object, which is how recursion is noticed. */
export function typeOfSchema(schema: JsonSchema, root: JsonSchema = schema): Type {
  if (typeof schema !== "object" || schema === null) return ANY;
  let cache = types.get(root);
  if (!cache) types.set(root, (cache = new WeakMap()));
  let type = cache.get(schema);
  if (!type) {
    // A schema that is directly its own alternative adds nothing to itself.
    cache.set(schema, NEVER);
    type = convert(schema, root);
    cache.set(schema, (type = type === NEVER ? ANY : type));
  }
  return type;
}

/** As `typeOfSchema`, except that a tool whose list of inputs is empty takes none. */
export function typeOfInput(schema: JsonSchema): Type {
  const type = typeOfSchema(schema);
  const takesNone =
    type.kind === "object" &&
    type.fields.size === 0 &&
    schema.properties &&
    !schema.additionalProperties &&
    !schema.patternProperties;
  return takesNone ? { ...type, rest: undefined } : type;
}

function saysOnly(schema: JsonSchema, keyword: string): boolean {
  for (const key in schema) if (key !== keyword && !REMARKS.has(key)) return false;
  return true;
}

function convert(given: JsonSchema, root: JsonSchema): Type {
  if (typeof given.$ref === "string" && saysOnly(given, "$ref")) {
    const target = followRef(given.$ref, root);
    const type = target ? typeOfSchema(target, given.$ref.startsWith("#/$defs/") ? definitionsRoot(root) : root) : ANY;
    if (type !== ANY && type !== NEVER && !definitionNames.has(type))
      definitionNames.set(type, given.$ref.split("/").at(-1)!);
    return type;
  }
  if (given.allOf?.length === 1 && saysOnly(given, "allOf")) return typeOfSchema(given.allOf[0]!, root);
  const schema = resolveSchema(given, root);
  const options = schema.anyOf ?? schema.oneOf;
  if (!Array.isArray(options) || options.length === 0) return convertPlain(schema, root);
  if (saysOnly(schema, schema.anyOf ? "anyOf" : "oneOf"))
    return union(options.map((option) => typeOfSchema(option, root)));
  return union(alternativesOf(schema, root).map((option) => convertPlain(option, root)));
}

function convertPlain(schema: JsonSchema, root: JsonSchema): Type {
  if (schema["x-undefined"]) return UNDEFINED;
  const declared = typesOf(schema);
  const listed = schema.const === undefined ? schema.enum : [schema.const];
  if (
    Array.isArray(listed) &&
    listed.length > 0 &&
    listed.every((value) => value === null || typeof value !== "object")
  ) {
    const kinds = Map.groupBy(listed, (value) =>
      value === null ? "null" : typeof value === "bigint" ? "number" : typeof value,
    );
    const members = Array.from(kinds, ([kind, values]) =>
      kind === "null" ? NULL : ({ kind, values: values as Primitive[], schema } as Member),
    );
    return union(declared?.includes("null") ? [...members, NULL] : members);
  }
  const kinds = declared?.length ? declared : impliedKinds(schema);
  return kinds.length === 0 ? { kind: "any", schema } : union(kinds.map((kind) => convertKind(kind, schema, root)));
}

function impliedKinds(schema: JsonSchema): SchemaType[] {
  if (schema.properties || typeof schema.additionalProperties === "object") return ["object"];
  return schema.items || schema.prefixItems ? ["array"] : [];
}

function convertKind(kind: SchemaType, schema: JsonSchema, root: JsonSchema): Member {
  switch (kind) {
    case "null":
      return NULL;
    case "string":
    case "boolean":
      return { kind, schema };
    case "number":
    case "integer":
      return { kind: "number", schema };
    case "array":
      return convertList(schema, root);
    case "object":
      return convertObject(schema, root);
    default:
      return ANY;
  }
}

function convertList(schema: JsonSchema, root: JsonSchema): ListType {
  const first = Array.isArray(schema.prefixItems) ? (schema.prefixItems as JsonSchema[]) : [];
  const all = schema.items ? [...first, schema.items] : first;
  const item = lazy(() => (all.length > 0 ? union(all.map((part) => typeOfSchema(part, root))) : ANY));
  const elements = first.length > 0 && !schema.items ? first.map((part) => typeOfSchema(part, root)) : undefined;
  return { kind: "array", item, elements, schema, root };
}

/** A catalog has a great many fields, and one small object each keeps them compact. */
class SchemaField implements Field {
  read: Type | undefined;
  readonly optional: boolean;
  private readonly schema: JsonSchema;
  private readonly root: JsonSchema;
  private converted: Type | undefined;

  constructor(schema: JsonSchema, root: JsonSchema, optional: boolean) {
    this.schema = schema;
    this.root = root;
    this.optional = optional;
  }

  type(): Type {
    return (this.converted ??= typeOfSchema(this.schema, this.root));
  }
}

function convertObject(schema: JsonSchema, root: JsonSchema): ObjectType {
  const required = new Set(Array.isArray(schema.required) ? schema.required : []);
  const fields = new Map<string, Field>();
  for (const [key, part] of Object.entries(schema.properties ?? {})) {
    fields.set(key, new SchemaField(part, root, !required.has(key)));
  }
  const others = schema.additionalProperties;
  const open = schema.patternProperties !== undefined || (others === undefined ? fields.size === 0 : others !== false);
  const rest = lazy(() => (typeof others === "object" && !schema.patternProperties ? typeOfSchema(others, root) : ANY));
  for (const key of required) if (!fields.has(key)) fields.set(key, { type: rest });
  return { kind: "object", fields, rest: open ? rest : undefined, schema, root };
}
