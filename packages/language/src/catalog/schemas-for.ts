import { constantValue } from "../tree/constants.ts";
import type { ObjectExpression } from "../tree/expression.ts";
import { inputAt } from "../tree/expressions.ts";
import { isJsonObject, type Json, type JsonObject } from "../values/json.ts";
import type { Catalog, CatalogApp, Schemas, StepEntry, TriggerEntry } from "./catalog.ts";
import { findApp } from "./find.ts";
import type { JsonSchema } from "./schema.ts";

type Input = ObjectExpression | JsonObject;
type Prepared = { schemas: Schemas; definitions: CatalogApp["definitions"]; followsInput: boolean };

const prepared = new WeakMap<Schemas, Prepared>();
const sharedRoots = new WeakMap<object, JsonSchema>();
const filled = new WeakMap<Input, { from: Schemas; schemas: Schemas }>();

/**
 * An entry's schemas for this input, which may be as written or as evaluated. Each is its own root for `$ref`.
 * The same arguments give the same objects, so work on them can be cached.
 */
export function schemasFor(catalog: Catalog, entry: StepEntry | TriggerEntry, input: Input): Schemas {
  const choice = entry.variants && literalAt(input, entry.variants.by);
  const chosen = typeof choice === "string" && Object.hasOwn(entry.variants!.cases, choice);
  const general = chosen ? entry.variants!.cases[choice]! : entry;
  const { schemas, followsInput } = prepare(general, findApp(catalog, entry.name)?.definitions);
  if (!followsInput) return schemas;
  const known = filled.get(input);
  if (known?.from === schemas) return known.schemas;
  const result = { input: schemas.input, output: fillFromInput(schemas.output, input) };
  filled.set(input, { from: schemas, schemas: result });
  return result;
}

/** The entry's general schemas, or one of its variants', each as its own root. */
export function rootedSchemas(catalog: Catalog, entry: StepEntry | TriggerEntry, schemas: Schemas): Schemas {
  return prepare(schemas, findApp(catalog, entry.name)?.definitions).schemas;
}

function prepare(schemas: Schemas, definitions: CatalogApp["definitions"]): Prepared {
  let known = prepared.get(schemas);
  if (!known || known.definitions !== definitions) {
    if (definitions && !sharedRoots.has(definitions)) sharedRoots.set(definitions, { $defs: definitions });
    const rooted = (schema: JsonSchema): JsonSchema =>
      definitions ? { ...schema, $defs: schema.$defs ? { ...definitions, ...schema.$defs } : definitions } : schema;
    known = {
      schemas: { input: rooted(schemas.input), output: rooted(schemas.output) },
      definitions,
      followsInput: followsInput(schemas.output),
    };
    prepared.set(schemas, known);
  }
  return known;
}

/** One root for all the entries that share an app's definitions, so that work on those is done once. */
export function definitionsRoot(root: JsonSchema): JsonSchema {
  return (root.$defs && sharedRoots.get(root.$defs)) ?? root;
}

function literalAt(input: Input, path: string): Json | undefined {
  if (input.kind === "object" && Array.isArray(input.entries)) {
    return constantValue(inputAt(input as ObjectExpression, path));
  }
  let at: Json | undefined = input as JsonObject;
  for (const key of path.split(".")) at = isJsonObject(at) && Object.hasOwn(at, key) ? at[key] : undefined;
  return at;
}

/** Whether some part of an output takes its shape from the input. */
export function followsInput(schema: JsonSchema | undefined): boolean {
  if (!isJsonObject(schema)) return false;
  const { properties = {}, items, anyOf = [] } = schema as JsonSchema;
  if (schema["x-schema-from"] !== undefined || schema["x-enum-from"] !== undefined) return true;
  return [...Object.values(properties), items, ...anyOf].some(followsInput);
}

function fillFromInput(root: JsonSchema, input: Input): JsonSchema {
  const hoisted: Record<string, JsonSchema> = {};
  const fill = (schema: JsonSchema): JsonSchema => {
    if (!followsInput(schema)) return schema;
    const { "x-schema-from": schemaFrom, "x-enum-from": enumFrom, ...rest } = schema;
    if (schemaFrom !== undefined) {
      const given = literalAt(input, schemaFrom);
      if (!isJsonObject(given)) return rest;
      const name = `input.${schemaFrom}`;
      const moved = moveRefs(given, `#/$defs/${name}`, () => (hoisted[name] = {})) as JsonSchema;
      if (name in hoisted) hoisted[name] = moved;
      return moved;
    }
    if (enumFrom !== undefined) {
      const given = literalAt(input, enumFrom);
      return Array.isArray(given) && given.every((item) => typeof item === "string") ? { ...rest, enum: given } : rest;
    }
    if (rest.items) rest.items = fill(rest.items as JsonSchema);
    if (schema.anyOf) rest.anyOf = schema.anyOf.map(fill);
    if (schema.properties) {
      rest.properties = Object.fromEntries(Object.entries(schema.properties).map(([key, part]) => [key, fill(part)]));
    }
    return rest;
  };
  const output = fill(root);
  return Object.keys(hoisted).length > 0 || root.$defs ? { ...output, $defs: { ...root.$defs, ...hoisted } } : output;
}

/** A schema literal's references start from the literal, which is no longer the root. */
function moveRefs(value: Json | undefined, base: string, onRef: () => void): unknown {
  if (Array.isArray(value)) return value.map((item) => moveRefs(item, base, onRef));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => {
      if (key !== "$ref" || typeof field !== "string" || !field.startsWith("#")) {
        return [key, moveRefs(field, base, onRef)];
      }
      onRef();
      return [key, base + field.slice(1)];
    }),
  );
}
