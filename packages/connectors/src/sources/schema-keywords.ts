import type { Json, JsonSchema, SchemaType } from "@heddle/language";
import { prose } from "./names.ts";

export type Loose = Record<string, unknown>;

export function isLoose(value: unknown): value is Loose {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A name or a word from a document, which may hold anything in its place. */
export function word(value: unknown): string {
  return typeof value === "object" || value === undefined ? "" : String(value);
}

/** With the spellings that sloppy documents use. */
const TYPES = new Map<string, SchemaType>([
  ...(["string", "number", "integer", "boolean", "null", "array", "object"] as const).map(
    (type) => [type, type] as const,
  ),
  ...Object.entries({ str: "string", file: "string", int: "integer", long: "integer", float: "number" } as const),
  ...Object.entries({ double: "number", bool: "boolean", list: "array", dict: "object" } as const),
]);
/** Heddle's own formats and keywords change what it does, so a document cannot bring them in. */
const FORMATS = new Set(["date", "date-time", "time", "email", "uri", "uuid", "binary", "byte"]);
const LIMITS = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
];

function typesIn(raw: Loose): SchemaType[] {
  const named = [raw.type]
    .flat()
    .flatMap((type) => (type === undefined ? [] : (TYPES.get(word(type).toLowerCase()) ?? [])));
  if (named.length || raw.type !== undefined) return [...new Set(named)];
  if (isLoose(raw.properties)) return ["object"];
  return isLoose(raw.items) && !raw.anyOf && !raw.oneOf ? ["array"] : [];
}

/** Scalars and lists of them: anything deeper could be a YAML alias that expands without end. */
function isPlain(value: unknown): boolean {
  return [value].flat().every((item) => item === null || typeof item !== "object");
}

function fits(value: unknown, types: SchemaType[]): boolean {
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  return (
    types.length === 0 || types.includes(type as SchemaType) || (types.includes("integer") && Number.isInteger(value))
  );
}

/** YAML reads `enum: [1, 2]` as numbers, even under `type: string`, and writers quote numbers too. */
function asType(value: unknown, types: SchemaType[]): Json {
  if (fits(value, types) || typeof value === "object") return value as Json;
  if (types.includes("string")) return String(value);
  if (types.includes("boolean") && (value === "true" || value === "false")) return value === "true";
  return value !== "" && Number.isFinite(Number(value)) ? Number(value) : (value as Json);
}

function limitsOf(raw: Loose): JsonSchema {
  const limits: JsonSchema = {};
  for (const keyword of LIMITS) {
    const limit = typeof raw[keyword] === "string" ? Number.parseFloat(raw[keyword]) : raw[keyword];
    if (typeof limit === "number" && Math.abs(limit) < Number.MAX_SAFE_INTEGER) limits[keyword] = limit;
  }
  for (const [flag, bound] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (raw[flag] !== true || limits[bound] === undefined) continue;
    limits[flag] = limits[bound];
    delete limits[bound];
  }
  return limits;
}

/** The keywords that hold no other schema, from any dialect, in Heddle's. */
export function plainKeywords(raw: Loose): JsonSchema {
  const types = typesIn(raw);
  const schema: JsonSchema = {};
  if (types.length) schema.type = types.length === 1 ? types[0] : types;
  const [title, description] = [prose(raw.title, 100), prose(raw.description, 400)];
  if (title) schema.title = title;
  if (description) schema.description = description;
  if (Array.isArray(raw.enum) && raw.enum.length && raw.enum.every(isPlain)) {
    if (schema.type === "array" && !raw.enum.some(Array.isArray)) schema.items = { enum: raw.enum as Json[] };
    else schema.enum = [...new Set(raw.enum.map((value) => asType(value, types)))];
  }
  if (raw.const !== undefined && isPlain(raw.const)) schema.const = asType(raw.const, types);
  if (raw.default !== undefined && isPlain(raw.default) && fits(raw.default, types))
    schema.default = raw.default as Json;
  if (raw.type === "file") schema.format = "binary";
  else if (typeof raw.format === "string" && FORMATS.has(raw.format)) schema.format = raw.format;
  if (raw.format === "url") schema.format = "uri";
  if (raw.format === "password") schema["x-secret"] = true;
  if (typeof raw.pattern === "string") schema.pattern = raw.pattern;
  if (raw.uniqueItems === true) schema.uniqueItems = true;
  return Object.assign(schema, limitsOf(raw));
}

export function orNull(schema: JsonSchema): JsonSchema {
  if (schema.type === undefined || schema.$ref || schema.allOf || schema.anyOf || schema.const !== undefined) {
    const { title, description, ...rest } = schema;
    if (Object.keys(rest).length === 0) return schema;
    return { ...(title && { title }), ...(description && { description }), anyOf: [rest, { type: "null" }] };
  }
  const type = [...new Set([schema.type, "null" as const].flat())];
  return { ...schema, type, ...(schema.enum && { enum: [...new Set([...schema.enum, null])] }) };
}
