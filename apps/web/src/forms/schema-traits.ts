import { alternativesOf, constantValue, type Expression, type Json, type JsonSchema, typesOf } from "@heddle/language";
import { capitalize, nameInWords } from "@heddle/language/views/words";

export type ValueType = "text" | "number" | "boolean" | "list" | "object" | "any";

export const TYPE_NAMES: Record<ValueType, string> = {
  text: "Text",
  number: "Number",
  boolean: "Yes or no",
  list: "List",
  object: "Fields",
  any: "Anything",
};

export const SCHEMA_OF_TYPE: Record<ValueType, JsonSchema> = {
  text: { type: "string" },
  number: { type: "number" },
  boolean: { type: "boolean" },
  object: { type: "object" },
  list: { type: "array" },
  any: {},
};

const VALUE_TYPES: Record<string, ValueType> = {
  string: "text",
  number: "number",
  integer: "number",
  bigint: "number",
  boolean: "boolean",
  array: "list",
  object: "object",
};

/** The shapes that a value can have besides being empty, each of one type. Plain choices are gathered into one. */
export function shapesOf(schema: JsonSchema, root: JsonSchema): JsonSchema[] {
  const shapes = alternativesOf(schema, root).flatMap((option) => {
    const types = typesOf(option)?.filter((type) => type !== "null");
    return option.const === null ? [] : types ? types.map((type) => ({ ...option, type })) : [option];
  });
  if (shapes.length < 2 || !shapes.every((shape) => choicesOf(shape))) return shapes;
  return [{ ...shapes[0], const: undefined, enum: shapes.flatMap((shape) => choicesOf(shape)!) }];
}

export function canBeEmpty(schema: JsonSchema, root: JsonSchema): boolean {
  return alternativesOf(schema, root).some(
    (option) =>
      option["x-undefined"] ||
      option.const === null ||
      typesOf(option)?.includes("null") ||
      option.enum?.includes(null),
  );
}

export function choicesOf(schema: JsonSchema): Json[] | undefined {
  return schema.const === undefined ? schema.enum?.filter((choice) => choice !== null) : [schema.const];
}

/** Of one shape, as `shapesOf` gives them. */
export function typeOfShape(shape: JsonSchema): ValueType {
  const implied = shape.properties ? "object" : shape.items ? "array" : typeof choicesOf(shape)?.[0];
  return VALUE_TYPES[typesOf(shape)?.[0] ?? implied] ?? "any";
}

export function typeOfSchema(schema: JsonSchema, root: JsonSchema = schema): ValueType {
  const types = new Set(shapesOf(schema, root).map(typeOfShape));
  return types.size === 1 ? [...types][0]! : "any";
}

/** The type that an expression is written as. Data from elsewhere has none. */
export function typeOfWritten(value: Expression | undefined): ValueType | undefined {
  if (value?.kind === "object") return "object";
  if (value?.kind === "array") return "list";
  if (value?.kind === "template" || value?.kind === "named") return "text";
  const constant = constantValue(value);
  return constant == null ? undefined : VALUE_TYPES[typeof constant];
}

export function labelOf(key: string, schema?: JsonSchema): string {
  return schema?.title ?? capitalize(nameInWords(key));
}

/** A description without its sentences that show code, which are written for models and programmers. */
export function hintOf({ description }: { description?: string }): string | undefined {
  const sentences = description
    ?.split(/(?<=\.)\s+(?=\p{Lu})/u)
    .filter((sentence) => !/[{`]|^Such as \d+[smhdw]\b/.test(sentence));
  return sentences?.join(" ") || undefined;
}

export function joinPath(path: string, key: string | number): string {
  return path ? `${path}.${key}` : String(key);
}
