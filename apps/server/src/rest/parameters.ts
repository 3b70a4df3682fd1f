import type { Operation } from "@heddle/platform";
import { decodeJson } from "../http/body.ts";
import { type JsonSchema, toJsonSchema } from "./json-schema.ts";

const inputSchemas = new WeakMap<Operation, JsonSchema>();

export function inputSchemaOf(operation: Operation): JsonSchema {
  let schema = inputSchemas.get(operation);
  if (!schema) inputSchemas.set(operation, (schema = toJsonSchema(operation.input, "input")));
  return schema;
}

export function takesBody(operation: Operation): boolean {
  return operation.method !== "GET" && operation.method !== "DELETE";
}

/** A path or query holds only text, so each value is read as the type that the operation declares for it. */
export function readParameters(
  operation: Operation,
  given: Partial<Record<string, string[]>>,
): Record<string, unknown> {
  const properties = inputSchemaOf(operation).properties ?? {};
  return Object.fromEntries(
    Object.entries(given).map(([name, texts = []]) => {
      const declared = Object.hasOwn(properties, name) ? properties[name] : undefined;
      const list = alternatives(declared).find((schema) => schema.type === "array");
      if (list) return [name, texts.map((text) => readValue(list.items, text))];
      return [name, readValue(declared, texts.at(-1) ?? "")];
    }),
  );
}

function alternatives(schema: unknown): JsonSchema[] {
  if (typeof schema !== "object" || schema === null) return [];
  return (schema as JsonSchema).anyOf ?? [schema as JsonSchema];
}

function readValue(declared: unknown, text: string): unknown {
  if (alternatives(declared).some((schema) => [schema.type].flat().includes("string"))) return text;
  try {
    return decodeJson(Buffer.from(text));
  } catch {
    // Left as text, so that validation names the field.
    return text;
  }
}
