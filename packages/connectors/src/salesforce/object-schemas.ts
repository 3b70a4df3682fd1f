import type { JsonSchema } from "@heddle/language";
import { isWatchable } from "./changes.ts";
import { kindOf, type Field, type Parent, type SObject } from "./describe.ts";
import { choiceOf, conditionSchema, readSchema, reference, writeSchema } from "./field-schemas.ts";
import { whyReadOnly, type Writing } from "./writing.ts";

type Properties = Record<string, JsonSchema>;

function closed(properties: Properties, rest: JsonSchema = {}): JsonSchema {
  return { type: "object", properties, additionalProperties: false, ...rest };
}

function forParents(object: SObject, schemaOf: (parent: Parent) => JsonSchema): Properties {
  return Object.fromEntries(
    [...object.parents.values()].map((parent) => [parent.name, { title: parent.label, ...schemaOf(parent) }]),
  );
}

/** The fields that can be used in some way, and the reason for each of the others. */
function usable(
  fields: Field[],
  whyNot: (field: Field) => string | undefined,
  schemaOf: (field: Field) => JsonSchema,
): JsonSchema & { properties: Properties } {
  const properties: Properties = {};
  const refused: Record<string, string> = {};
  for (const field of fields) {
    const reason = whyNot(field);
    if (reason) refused[field.name] = reason;
    else properties[field.name] = schemaOf(field);
  }
  return { ...closed(properties, { "x-refused": refused }), properties };
}

function recordSchema(object: SObject, fields: Field[]): JsonSchema {
  const properties = {
    ...Object.fromEntries(fields.map((field) => [field.name, readSchema(field)])),
    ...forParents(object, (parent) => {
      const inner = parent.fields.map((name): [string, JsonSchema] => [
        name,
        { type: name === "Name" ? "string" : ["string", "null"] },
      ]);
      return closed(Object.fromEntries(inner), {
        required: parent.fields,
        ...(parent.nillable && { type: ["object", "null"] }),
      });
    }),
  };
  return closed(properties, { title: object.label, required: Object.keys(properties) });
}

function filterSchema(object: SObject, fields: Field[]): JsonSchema {
  const whyNot = (field: Field): string | undefined => {
    if (kindOf(field) === "compound") return "Filter by one of its parts instead.";
    return field.filterable ? undefined : "Salesforce cannot filter by this field.";
  };
  const schema = usable(fields, whyNot, conditionSchema);
  const parents = forParents(object, (parent) =>
    closed(Object.fromEntries(parent.fields.map((name) => [name, reference("textCondition")]))),
  );
  return { ...schema, properties: { ...schema.properties, ...parents } };
}

function valuesSchema(fields: Field[], writing: Writing): JsonSchema {
  return usable(fields, (field) => whyReadOnly(field, writing), writeSchema);
}

/** The shared definitions for one object, named `OBJECT`, `OBJECT_filter` and so on. */
export function objectDefinitions(object: SObject): Properties {
  const fields = [...object.fields.values()];
  const names = (keep: (field: Field) => boolean): string[] => fields.filter(keep).map((field) => field.name);
  const required = names(
    (field) => field.createable && !field.nillable && !field.defaultedOnCreate && field.type !== "boolean",
  );
  const { name, createable, updateable } = object;
  return {
    [name]: recordSchema(object, fields),
    [`${name}_filter`]: filterSchema(object, fields),
    [`${name}_sortField`]: choiceOf(fields.filter((field) => field.sortable)),
    [`${name}_watchField`]: choiceOf(fields.filter(isWatchable)),
    ...(createable && { [`${name}_create`]: { ...valuesSchema(fields, "create"), required } }),
    ...(updateable && { [`${name}_update`]: valuesSchema(fields, "update") }),
    ...(createable && updateable && { [`${name}_upsert`]: valuesSchema(fields, "upsert") }),
  };
}
