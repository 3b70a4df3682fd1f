import type { JsonSchema } from "@heddle/language";
import { followRef } from "@heddle/language/catalog/resolve-schema";
import { StepError } from "../kit/step-error.ts";
import { nameClaimer } from "./names.ts";
import { isLoose, type Loose, orNull, plainKeywords } from "./schema-keywords.ts";

const MAX_DEPTH = 40;
const MAX_PARTS = 50;
const MAX_SCHEMAS = 500_000;

export type SchemaImporter = {
  convert(raw: unknown): JsonSchema;
  /** Everything that the converted schemas refer to, as `#/$defs/NAME`. Call it last. */
  definitions(): Record<string, JsonSchema>;
};

/** A schema, and those that it takes in through `$ref` and `allOf`. */
function partsOf(raw: unknown, document: unknown): Loose[] {
  const parts = new Set([raw]);
  for (const part of parts) {
    if (!isLoose(part) || parts.size > MAX_PARTS) continue;
    if (typeof part.$ref === "string") parts.add(followRef(part.$ref, document as JsonSchema));
    if (Array.isArray(part.allOf)) for (const member of part.allOf) parts.add(member);
  }
  return [...parts].filter(isLoose);
}

/** `whole` is the schema that `raw` is a part of. Any of its parts may say that a field travels the other way only. */
function requiredOf(raw: Loose, whole: Loose, document: unknown, optionalFlag: string): string[] {
  const properties = isLoose(raw.properties) ? raw.properties : {};
  const listed = Array.isArray(raw.required) ? raw.required.filter((name) => typeof name === "string") : [];
  const flagged = Object.keys(properties).filter((name) => (properties[name] as Loose | null)?.required === true);
  const names = [...new Set([...listed, ...flagged])];
  const owners =
    names.length > 0
      ? partsOf(whole, document)
          .map((part) => part.properties)
          .filter(isLoose)
      : [];
  return names.filter(
    (name) => !owners.some((owner) => partsOf(owner[name], document).some((part) => part[optionalFlag] === true)),
  );
}

/**
 * Turns a document's schemas, in any dialect and however sloppy, into Heddle's. What it cannot understand allows
 * anything. References stay references, so recursion costs nothing.
 */
export function schemaImporter(document: unknown, side: "input" | "output", claim = nameClaimer()): SchemaImporter {
  const names = new Map<unknown, string>();
  const open = new Set<unknown>();
  let converted = 0;

  function refer(target: unknown, hint: string): string {
    if (!names.has(target)) names.set(target, claim(hint.replace(/[^A-Za-z0-9_]+/g, "_") || "Root"));
    return `#/$defs/${names.get(target)}`;
  }

  function fields(raw: Loose, whole: Loose, depth: number): JsonSchema {
    const schema: JsonSchema = {};
    const properties = isLoose(raw.properties) ? raw.properties : {};
    const entries = Object.entries(properties).filter(([, value]) => value !== false);
    const extra = raw.additionalProperties;
    // An empty list of properties means "not described", unless the object is closed as well.
    if (entries.length || extra === false) {
      schema.properties = Object.fromEntries(entries.map(([name, value]) => [name, convert(value, depth)]));
    }
    const required = requiredOf(raw, whole, document, side === "input" ? "readOnly" : "writeOnly");
    if (required.length) schema.required = required;
    const composed = raw.allOf ?? raw.anyOf ?? raw.oneOf ?? raw.$ref;
    if (schema.properties && !composed) {
      for (const name of required) if (!Object.hasOwn(schema.properties, name)) schema.properties[name] = {};
    }
    if (isLoose(raw.patternProperties)) schema.additionalProperties = true;
    else if (typeof extra === "boolean") schema.additionalProperties = extra;
    else if (isLoose(extra)) schema.additionalProperties = Object.keys(extra).length ? convert(extra, depth) : true;
    return schema;
  }

  function combinations(raw: Loose, depth: number): JsonSchema {
    const list = (members: unknown, whole?: Loose): JsonSchema[] =>
      Array.isArray(members) ? members.map((each) => convert(each, depth, whole)) : [];
    const [all, first, second] = [list(raw.allOf, raw), list(raw.anyOf), list(raw.oneOf)];
    if (first.length && second.length) all.push({ anyOf: second });
    const any = first.length ? first : second;
    return { ...(all.length && { allOf: all }), ...(any.length && { anyOf: any }) };
  }

  function convert(raw: unknown, depth: number, whole?: Loose): JsonSchema {
    if (++converted > MAX_SCHEMAS) {
      throw new StepError(
        "refused",
        `The document holds more than the limit of ${MAX_SCHEMAS.toLocaleString("en")} schemas.`,
      );
    }
    if (typeof raw === "string") return plainKeywords({ type: raw });
    if (!isLoose(raw)) return {};
    // A YAML alias can make a schema contain itself.
    if (open.has(raw) || depth > MAX_DEPTH) return { $ref: refer(raw, "Nested") };
    open.add(raw);
    const plain = plainKeywords(raw);
    // A list of values says all that the schemas it narrows would.
    const schema = plain.enum
      ? plain
      : { ...plain, ...fields(raw, whole ?? raw, depth + 1), ...combinations(raw, depth + 1) };
    const target = typeof raw.$ref === "string" && followRef(raw.$ref, document as JsonSchema);
    if (target) schema.$ref = refer(target, String(raw.$ref).replace(/^.*[/#]/, ""));
    const tuple = Array.isArray(raw.items) ? raw.items : raw.prefixItems;
    if (Array.isArray(tuple) && tuple.length) {
      const members = [...tuple, ...(isLoose(raw.items) ? [raw.items] : [])].map((item) => convert(item, depth + 1));
      schema.items = members.length === 1 ? members[0] : { anyOf: members };
    } else if (isLoose(raw.items)) schema.items = { ...schema.items, ...convert(raw.items, depth + 1) };
    open.delete(raw);
    return raw.nullable === true || raw["x-nullable"] === true ? orNull(schema) : schema;
  }

  return {
    convert(raw) {
      open.clear();
      return convert(raw, 0);
    },
    definitions() {
      const entries: [string, JsonSchema][] = [];
      // Converting one adds those that it refers to, and a Map's iterator goes on to them.
      for (const [target, name] of names) entries.push([name, convert(target, 0)]);
      return Object.fromEntries(entries);
    },
  };
}
