import { isJsonObject, type Json, type JsonSchema } from "@heddle/language";

const SECRET_NAME = /token|secret|password|key|signature|auth/i;
const LONGEST_EXAMPLE = 80;
const DEEPEST = 12;

/** The schema that these values share. A field is required when every one of them has it. */
export function inferShape(samples: Json[], key = "", depth = 0): JsonSchema {
  const present = samples.filter((sample) => sample !== null);
  const kinds = new Set(present.map(kindOf));
  const [kind] = kinds;
  if (!kind || kinds.size > 1 || depth > DEEPEST) return {};
  const type = present.length < samples.length ? [kind, "null" as const] : kind;
  if (kind === "array") {
    const items = present.flatMap((sample) => sample as Json[]);
    return { type, items: inferShape(items, key, depth + 1) };
  }
  if (kind !== "object") {
    const [example] = present;
    const worthShowing =
      typeof example !== "bigint" && String(example).length <= LONGEST_EXAMPLE && !SECRET_NAME.test(key);
    return worthShowing ? { type, examples: [example!] } : { type };
  }
  const objects = present.filter(isJsonObject);
  const fields = Map.groupBy(
    objects.flatMap((object) => Object.entries(object)),
    ([name]) => name,
  );
  if (fields.size === 0) return { type };
  const valuesOf = (name: string): Json[] => fields.get(name)!.map(([, value]) => value ?? null);
  const required = [...fields.keys()].filter(
    (name) => valuesOf(name).filter((value) => value !== null).length === objects.length,
  );
  const properties = Object.fromEntries(
    [...fields.keys()].map((name) => [name, inferShape(valuesOf(name), name, depth + 1)]),
  );
  return { type, properties, ...(required.length > 0 && { required }) };
}

function kindOf(value: Json): "array" | "object" | "string" | "number" | "boolean" {
  if (Array.isArray(value)) return "array";
  return typeof value === "bigint" ? "number" : (typeof value as "object" | "string" | "number" | "boolean");
}
