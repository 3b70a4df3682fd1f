import { isJsonObject } from "../values/json.ts";
import type { JsonSchema, SchemaType } from "./schema.ts";

const ANYTHING: JsonSchema = {};
// Each union in an `allOf` multiplies the alternatives.
const MOST_UNIONS = 200;
const resolved = new WeakMap<JsonSchema, WeakMap<JsonSchema, JsonSchema>>();

/** What a `$ref` points at, if anything. */
export function followRef(ref: string, root: JsonSchema): JsonSchema | undefined {
  if (!ref.startsWith("#")) return undefined;
  let at: unknown = root;
  for (const part of ref.split("/").slice(1)) {
    if (typeof at !== "object" || at === null) return undefined;
    const key = part.replaceAll("~1", "/").replaceAll("~0", "~");
    const own = Object.hasOwn(at, key) ? key : new URLSearchParams(`k=${key}`).get("k")!;
    at = Object.hasOwn(at, own) ? (at as Record<string, unknown>)[own] : undefined;
  }
  return isJsonObject(at) ? (at as JsonSchema) : undefined;
}

/**
 * The schema with its own `$ref` followed and its `allOf` merged. Its parts are left as they are, to be
 * resolved against the same root. A reference that leads nowhere, or only to itself, allows anything.
 */
export function resolveSchema(schema: JsonSchema, root: JsonSchema): JsonSchema {
  if (typeof schema !== "object" || schema === null) return ANYTHING;
  if (schema.$ref === undefined && schema.allOf === undefined) return schema;
  let cache = resolved.get(root);
  if (!cache) resolved.set(root, (cache = new WeakMap()));
  let result = cache.get(schema);
  if (result) return result;
  cache.set(schema, ANYTHING);
  const { $ref, allOf, ...own } = schema;
  const parts = [typeof $ref === "string" ? followRef($ref, root) : undefined, ...(Array.isArray(allOf) ? allOf : [])];
  const flat = parts.filter((part) => part !== undefined).map((part) => resolveSchema(part, root));
  result = flat.length === 1 && Object.keys(own).length === 0 ? flat[0]! : [...flat, own].reduce(mergeSchemas);
  cache.set(schema, result);
  return result;
}

/** The members of a schema's `anyOf` or `oneOf`, each with what the schema itself says; else just the schema. */
export function alternativesOf(schema: JsonSchema, root: JsonSchema, seen = new Set<JsonSchema>()): JsonSchema[] {
  const flat = resolveSchema(schema, root);
  const { anyOf, oneOf, ...shared } = flat;
  const options = anyOf ?? oneOf;
  if (!Array.isArray(options) || options.length === 0) return [flat];
  if (seen.has(flat)) return [];
  if (seen.size > MOST_UNIONS) return [shared];
  seen.add(flat);
  const members = options.flatMap((option) => alternativesOf(option, root, seen));
  return members.map((member) => mergeSchemas(shared, member));
}

export function typesOf(schema: JsonSchema): SchemaType[] | undefined {
  return typeof schema.type === "string" ? [schema.type] : Array.isArray(schema.type) ? schema.type : undefined;
}

/** One schema that says what both do. Where they cannot be combined, the second wins. */
function mergeSchemas(a: JsonSchema, b: JsonSchema): JsonSchema {
  const merged: JsonSchema = { ...a, ...b };
  const [aTypes, bTypes] = [typesOf(a), typesOf(b)];
  if (aTypes && bTypes) {
    const covers = (types: SchemaType[], type: SchemaType): boolean =>
      types.includes(type) || (type === "integer" && types.includes("number"));
    const common = [...new Set([...aTypes, ...bTypes])].filter((type) => covers(aTypes, type) && covers(bTypes, type));
    if (common.length > 0) merged.type = common.length === 1 ? common[0] : common;
  }
  if (a.properties && b.properties) {
    merged.properties = { ...a.properties, ...b.properties };
    for (const [key, first] of Object.entries(a.properties)) {
      if (Object.hasOwn(b.properties, key)) merged.properties[key] = { allOf: [first, b.properties[key]!] };
    }
  }
  if (Array.isArray(a.required) && Array.isArray(b.required)) {
    merged.required = [...new Set([...a.required, ...b.required])];
  }
  if (a.items && b.items) merged.items = { allOf: [a.items, b.items] };
  if (Array.isArray(a.enum) && Array.isArray(b.enum)) {
    const common = b.enum.filter((value) => a.enum!.includes(value));
    if (common.length > 0) merged.enum = common;
  }
  const [aOptions, bOptions] = [a.anyOf ?? a.oneOf, b.anyOf ?? b.oneOf];
  if (Array.isArray(aOptions) && Array.isArray(bOptions)) {
    delete merged.oneOf;
    merged.anyOf = aOptions.map((option) => ({ allOf: [option, { anyOf: bOptions }] }));
  }
  return merged;
}

function childSchema(schema: JsonSchema, key: string | number): JsonSchema | undefined {
  if (schema.properties && Object.hasOwn(schema.properties, key)) return schema.properties[key];
  if (schema.items && /^\d+$/.test(String(key))) return schema.items;
  return typeof schema.additionalProperties === "object" ? schema.additionalProperties : undefined;
}

/** The resolved schema at a path of keys and list positions (a list, or dotted text), if it names one. */
export function schemaAtPath(root: JsonSchema, path: string | readonly (string | number)[]): JsonSchema | undefined {
  let at = resolveSchema(root, root);
  for (const key of typeof path === "string" ? path.split(".").filter(Boolean) : path) {
    const found = alternativesOf(at, root)
      .map((option) => childSchema(option, key))
      .filter((child) => child !== undefined);
    if (found.length === 0) return undefined;
    at = found.length === 1 ? resolveSchema(found[0]!, root) : { anyOf: found };
  }
  return at;
}
