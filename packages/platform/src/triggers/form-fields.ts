import {
  alternativesOf,
  type Json,
  type JsonObject,
  type JsonSchema,
  parseJson,
  schemaAtPath,
  typesOf,
} from "@heddle/language";

/** A form as it was posted: every value is text, and a name may come several times. */
export type FormFields = Map<string, string[]>;

const BOOLEANS = new Map(
  Object.entries({ true: true, on: true, yes: true, 1: true, false: false, off: false, no: false, 0: false }),
);

function typesAt(root: JsonSchema, path: (string | number)[]): Set<string> {
  const schema = schemaAtPath(root, path);
  return new Set(schema && alternativesOf(schema, root).flatMap((option) => typesOf(option) ?? []));
}

/** Text that does not spell the wanted type stays text, for validation to name. */
function convert(text: string, types: Set<string>): Json | undefined {
  if (types.size === 0 || types.has("string")) return text;
  // A field that was left blank.
  if (text.trim() === "") return undefined;
  if (types.has("boolean")) return BOOLEANS.get(text.trim().toLowerCase()) ?? text;
  try {
    return parseJson(text);
  } catch {
    return text;
  }
}

/** Gives a form's fields the types that the trigger's schema says they have. */
export function formToBody(fields: FormFields, schema: JsonSchema): JsonObject {
  const entries = [...fields].map(([field, texts]): [string, Json | undefined] => {
    const name = field.replace(/\[\]$/, "");
    const types = typesAt(schema, [name]);
    const isList = types.has("array") || texts.length > 1 || name !== field;
    if (!isList) return [name, convert(texts[0] as string, types)];
    const itemTypes = typesAt(schema, [name, 0]);
    return [name, texts.map((text) => convert(text, itemTypes)).filter((item) => item !== undefined)];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
