import type { JsonSchema } from "@heddle/language";
import type { z } from "zod";
import { narrow, toJsonSchema, type Discovery } from "../kit/index.ts";
import { createRecord } from "./create-record.ts";
import type { SObject } from "./describe.ts";
import { choiceOf, reference, SHARED_CONDITIONS } from "./field-schemas.ts";
import { findRecords } from "./find-records.ts";
import { getRecord } from "./get-record.ts";
import { objectDefinitions } from "./object-schemas.ts";
import { recordChanged } from "./record-changed.ts";
import { recordCreated } from "./record-created.ts";
import { updateRecord } from "./update-record.ts";
import { canMatchOn, upsertRecord } from "./upsert-record.ts";

type Properties = Record<string, JsonSchema>;

type Refinement = {
  entry: { name: string; input: z.ZodType; output: z.ZodType };
  /** Whether the entry works on this object. */
  fits(object: SObject): boolean;
  input?(object: SObject): Properties;
  output?(record: JsonSchema, general: JsonSchema, object: SObject): JsonSchema;
};

const part = (object: SObject, name: string): JsonSchema => reference(`${object.name}_${name}`);
const listOf = (items: JsonSchema): JsonSchema => ({ type: "array", items });
const matchFields = (object: SObject): string[] =>
  [...object.fields.values()].filter(canMatchOn).map(({ name }) => name);

const REFINEMENTS: Refinement[] = [
  {
    entry: findRecords,
    fits: () => true,
    input: (object) => ({
      where: part(object, "filter"),
      anyOf: listOf(part(object, "filter")),
      orderBy: part(object, "sortField"),
    }),
    output: (record, general) => narrow(general, { records: listOf(record) }),
  },
  { entry: getRecord, fits: () => true, output: (record) => record },
  { entry: createRecord, fits: (object) => object.createable, input: (object) => ({ fields: part(object, "create") }) },
  { entry: updateRecord, fits: (object) => object.updateable, input: (object) => ({ fields: part(object, "update") }) },
  {
    entry: upsertRecord,
    fits: (object) => object.createable && object.updateable && matchFields(object).length > 0,
    input: (object) => ({ matchOn: { type: "string", enum: matchFields(object) }, fields: part(object, "upsert") }),
  },
  {
    entry: recordCreated,
    fits: (object) => object.fields.has("CreatedDate"),
    output: (record, general) => narrow(general, { record }),
  },
  {
    entry: recordChanged,
    fits: (object) => object.fields.has("SystemModstamp"),
    input: (object) => ({ fields: listOf(part(object, "watchField")) }),
    output: (record, general, object) =>
      narrow(general, {
        record,
        previous: { anyOf: [record, { type: "null" }] },
        changedFields: listOf(part(object, "watchField")),
      }),
  },
];

/** The org's own objects and fields, as the schemas of each step and trigger for each value of `object`. */
export function refineForObjects(objects: SObject[]): Required<Pick<Discovery, "definitions" | "refinements">> {
  const definitions: Properties = Object.assign({}, SHARED_CONDITIONS, ...objects.map(objectDefinitions));
  const refinements: NonNullable<Discovery["refinements"]> = {};
  for (const { entry, fits, ...refine } of REFINEMENTS) {
    const fitting = objects.filter(fits);
    const choice: JsonSchema = choiceOf(fitting);
    definitions[`${entry.name}_object`] = choice;
    const [input, output] = [toJsonSchema(entry.input), toJsonSchema(entry.output)];
    const cases = fitting.map((object) => [
      object.name,
      {
        input: narrow(input, { object: reference(`${entry.name}_object`), ...refine.input?.(object) }),
        output: refine.output?.(reference(object.name), output, object) ?? output,
      },
    ]);
    refinements[entry.name] = {
      input: narrow(input, { object: choice }),
      variants: { by: "object", cases: Object.fromEntries(cases) },
    };
  }
  return { definitions, refinements };
}
