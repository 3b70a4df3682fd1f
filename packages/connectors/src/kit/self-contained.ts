import type { JsonSchema } from "@heddle/language";

const REFERENCE = /"\$ref":"#\/\$defs\/([^"/]+)/g;

/** The schema with only the definitions that it reaches: an app's shared ones can run to megabytes. */
export function selfContained({ $defs, ...schema }: JsonSchema): JsonSchema {
  if (!$defs) return schema;
  const reached = new Map<string | null, JsonSchema>([[null, schema]]);
  for (const part of reached.values()) {
    for (const [, name] of JSON.stringify(part, (_key, value) => (typeof value === "bigint" ? 0 : value)).matchAll(
      REFERENCE,
    )) {
      if (Object.hasOwn($defs, name!)) reached.set(name!, $defs[name!]!);
    }
  }
  reached.delete(null);
  return reached.size > 0 ? { ...schema, $defs: Object.fromEntries(reached) } : schema;
}
