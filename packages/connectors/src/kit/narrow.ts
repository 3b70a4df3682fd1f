import type { JsonSchema } from "@heddle/language";

/** An object's schema with some properties replaced by the tenant's own. Each keeps its title and description. */
export function narrow(general: JsonSchema, replacements: Record<string, JsonSchema>): JsonSchema {
  const properties = { ...general.properties };
  for (const [name, schema] of Object.entries(replacements)) {
    const kept = Object.entries(properties[name] ?? {}).filter(([key]) => /^(title|description|x-.+)$/.test(key));
    properties[name] = { ...Object.fromEntries(kept), ...schema };
  }
  return { ...general, properties };
}
