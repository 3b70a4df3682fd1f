import { typesOf } from "../catalog/resolve-schema.ts";
import type { JsonSchema, SchemaType } from "../catalog/schema.ts";
import type { Json } from "../values/json.ts";
import { printKey, printNumber, quote } from "./text.ts";

/** A variable's type, as TypeScript. */
export function printAnnotation(schema: JsonSchema): string {
  return members(schema).join(" | ");
}

function members(schema: JsonSchema): string[] {
  if (schema["x-undefined"]) return ["undefined"];
  if (schema.anyOf?.length) return schema.anyOf.flatMap(members);
  if (schema.enum?.length) return schema.enum.map(printLiteral);
  const types = typesOf(schema);
  return types?.length ? types.map((type) => printType(type, schema)) : ["any"];
}

function printLiteral(value: Json): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "number") return printNumber(value);
  return typeof value === "boolean" || value === null ? String(value) : "any";
}

function printType(type: SchemaType, schema: JsonSchema): string {
  if (type === "object") return printObject(schema);
  if (type !== "array") return type === "integer" ? "number" : type;
  if (Array.isArray(schema.prefixItems)) return `[${schema.prefixItems.map(printAnnotation).join(", ")}]`;
  const item = members(schema.items ?? {});
  return item.length > 1 ? `(${item.join(" | ")})[]` : `${item[0]}[]`;
}

function printObject({ properties = {}, required = [], additionalProperties: rest }: JsonSchema): string {
  const fields = Object.entries(properties).map(
    ([key, field]) => `${printKey(key)}${required.includes(key) ? "" : "?"}: ${printAnnotation(field)}`,
  );
  const others = printAnnotation(typeof rest === "object" ? rest : {});
  if (fields.length === 0) return `Record<string, ${others}>`;
  return `{ ${[...fields, ...(rest ? [`[key: string]: ${others}`] : [])].join("; ")} }`;
}
