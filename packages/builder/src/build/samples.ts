import { sampleFor } from "@heddle/engine";
import {
  alternativesOf,
  type Catalog,
  constantValue,
  findTrigger,
  inputAt,
  schemasFor,
  type Workflow,
  isJsonObject,
  type Json,
  type JsonObject,
  type JsonSchema,
  typesOf,
  validateValue,
} from "@heddle/language";

/** Above this, an object is filled only with the fields that the workflow reads. Saved tests stay short that way. */
const MAX_FILLED_FIELDS = 12;

const kindOf = (value: Json): string => (Array.isArray(value) ? "array" : "object");

type Completed = { value: Json; problems: string[] };

/**
 * Checks the part of a value that an example gives against its schema, and fills in the required fields that it leaves
 * out. `read` holds the names of the fields that the workflow reads.
 */
export function completeSample(root: JsonSchema, given: Json, read: ReadonlySet<string>): Completed {
  const problems: string[] = [];
  const rooted = (schema: JsonSchema): JsonSchema => ({ ...schema, $defs: root.$defs });

  function complete(schema: JsonSchema, value: Json, path: string, depth: number): Json {
    const shape =
      typeof value === "object" && value !== null
        ? alternativesOf(schema, root).find((option) => typesOf(option)?.some((type) => type === kindOf(value)))
        : undefined;
    if (!shape) {
      problems.push(...validateValue(rooted(schema), value).map(({ message }) => `${path}: ${message}`));
      return value;
    }
    if (Array.isArray(value))
      return value.map((item, at) => complete(shape.items ?? {}, item, `${path}[${at}]`, depth + 1));
    const { properties = {}, required = [], additionalProperties: rest } = shape;
    const result: JsonObject = {};
    for (const [key, field] of Object.entries(value as JsonObject)) {
      const fieldSchema = Object.hasOwn(properties, key) ? properties[key] : undefined;
      if (!fieldSchema && rest === false) problems.push(`${path} has no field "${key}".`);
      result[key] = complete(
        fieldSchema ?? (typeof rest === "object" ? rest : {}),
        field ?? null,
        `${path}.${key}`,
        depth + 1,
      );
    }
    for (const key of required) {
      if (key in result || (required.length > MAX_FILLED_FIELDS && !read.has(key))) continue;
      // With its name, so that a field called Email gets an address.
      const holder = rooted({ type: "object", properties: { [key]: properties[key] ?? {} }, required: [key] });
      const sample = (sampleFor(holder) as JsonObject)[key] ?? null;
      result[key] =
        isJsonObject(sample) && depth < 4 ? complete(properties[key] ?? {}, {}, `${path}.${key}`, depth + 1) : sample;
    }
    return result;
  }
  return { value: complete(root, given, "value", 0), problems };
}

/** The instructions of the examples' author name this time. */
export const CLOCK = "2027-03-01T09:00:00.000Z";

export function eventSchemaOf({ trigger }: Workflow, catalog: Catalog): JsonSchema {
  const entry = trigger && findTrigger(catalog, trigger.name);
  return entry ? schemasFor(catalog, entry, trigger.input).output : {};
}

/** What an event holds unless an example says otherwise: a schedule's has the clock's time and its own zone. */
export function fixedEventFields({ trigger }: Workflow): JsonObject {
  const timeZone = trigger?.name === "schedule" ? constantValue(inputAt(trigger.input, "timeZone")) : undefined;
  return timeZone === undefined ? {} : { scheduledAt: CLOCK, timeZone };
}
