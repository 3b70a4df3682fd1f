import type { JsonSchema, SchemaType } from "@heddle/language";
import { kindOf, type Field, type Kind } from "./describe.ts";
import { lookupFor } from "./lookups.ts";
import { OPERATORS, PERIODS } from "./soql.ts";

export function reference(name: string): JsonSchema {
  return { $ref: `#/$defs/${name}` };
}

const PLAIN: Record<Kind, JsonSchema> = {
  text: { type: "string" },
  id: { type: "string" },
  picklist: { type: "string" },
  multipicklist: { type: "string" },
  time: { type: "string" },
  number: { type: "number" },
  boolean: { type: "boolean" },
  date: { type: "string", format: "date" },
  datetime: { type: "string", format: "date-time" },
  compound: { type: "object", additionalProperties: true },
};

function orNull(schema: JsonSchema): JsonSchema {
  return {
    ...schema,
    type: [schema.type, "null"].flat() as SchemaType[],
    ...(schema.enum && { enum: [...schema.enum, null] }),
  };
}

/** One value of the field. Only a restricted picklist refuses values that it does not list. */
function single(field: Field): JsonSchema {
  const options = field.picklistValues.filter((option) => option.active).map((option) => option.value);
  const plain = field.type === "int" ? ({ type: "integer" } as const) : PLAIN[kindOf(field)];
  if (options.length === 0) return plain;
  return field.restrictedPicklist ? { ...plain, enum: options } : { ...plain, examples: options, "x-picklist": true };
}

function whole(field: Field, extras: JsonSchema = {}): JsonSchema {
  const about = { title: field.label, ...(field.inlineHelpText && { description: field.inlineHelpText }) };
  if (kindOf(field) === "multipicklist") return { ...about, type: "array", items: single(field) };
  const schema = { ...about, ...single(field), ...extras };
  return field.nillable ? orNull(schema) : schema;
}

function named(field: Field): JsonSchema {
  const lookup = lookupFor(field.referenceTo);
  return lookup ? { "x-ref": lookup } : {};
}

/** One of these objects or fields. A label that two of them share would not tell them apart. */
export function choiceOf(things: { name: string; label: string }[]): JsonSchema {
  const labels = Map.groupBy(things, ({ label }) => label)
    .values()
    .flatMap(([only, other]) => (other || only!.label === only!.name ? [] : [[only!.name, only!.label]]));
  return { type: "string", enum: things.map(({ name }) => name), "x-labels": Object.fromEntries(labels) };
}

export function readSchema(field: Field): JsonSchema {
  return whole(field);
}

export function writeSchema(field: Field): JsonSchema {
  return whole(field, {
    ...named(field),
    ...(kindOf(field) === "text" && field.length > 0 && { maxLength: field.length }),
    ...(field.type === "email" && { format: "email" }),
    ...(field.type === "textarea" && { "x-multiline": true }),
    ...(field.htmlFormatted && { "x-sink": "html" }),
    ...(field.name === "OwnerId" && { "x-role": "recipient" }),
  });
}

const PERIOD_LABELS = Object.fromEntries(PERIODS.map((period) => [period, period.toLowerCase().replaceAll("_", " ")]));

function operand(operator: string, value: JsonSchema): JsonSchema {
  if (operator === "during") return { type: "string", enum: PERIODS, "x-labels": PERIOD_LABELS };
  if (/^(in|notIn|includes|excludes)$/.test(operator)) return { type: "array", items: value };
  if (/^(contains|startsWith|endsWith)$/.test(operator)) return { type: "string", minLength: 1 };
  return /^(equals|notEquals)$/.test(operator) ? orNull(value) : value;
}

/** A value to equal, or comparisons. */
function condition(kind: Kind, value: JsonSchema): JsonSchema {
  const properties = Object.fromEntries(OPERATORS[kind].map((operator) => [operator, operand(operator, value)]));
  const comparisons: JsonSchema = { type: "object", properties, additionalProperties: false };
  return kind === "multipicklist" ? comparisons : { anyOf: [orNull(value), comparisons] };
}

/** Most fields are filtered alike, so hundreds of them cost one definition. */
export const SHARED_CONDITIONS: Record<string, JsonSchema> = {
  textCondition: condition("text", { type: ["string", "number"] }),
  ...Object.fromEntries(
    (["id", "number", "boolean", "date", "datetime", "time"] as const).map((kind) => [
      `${kind}Condition`,
      condition(kind, PLAIN[kind]),
    ]),
  ),
};

export function conditionSchema(field: Field): JsonSchema {
  const kind = kindOf(field);
  const ownShape = kind === "picklist" || kind === "multipicklist" || lookupFor(field.referenceTo);
  return {
    title: field.label,
    ...(ownShape ? condition(kind, { ...single(field), ...named(field) }) : reference(`${kind}Condition`)),
  };
}
