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

type Path = (string | number)[];

const MAX_NESTING = 20;
const BOOLEANS = new Map(
  Object.entries({ true: true, on: true, yes: true, 1: true, false: false, off: false, no: false, 0: false }),
);

function typesAt(root: JsonSchema, path: Path): Set<string> {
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

function plainField(field: string, texts: string[], schema: JsonSchema, parent: Path): [string, Json | undefined] {
  const name = field.replace(/\[\]$/, "");
  const path = pathTo(schema, parent, name);
  const types = typesAt(schema, path);
  const isList = types.has("array") || texts.length > 1 || name !== field;
  if (!isList) return [name, convert(texts[0] as string, types)];
  const itemTypes = typesAt(schema, [...path, 0]);
  return [name, texts.map((text) => convert(text, itemTypes)).filter((item) => item !== undefined)];
}

function pathTo(schema: JsonSchema, parent: Path, name: string): Path {
  return [...parent, typesAt(schema, parent).has("array") ? 0 : name];
}

function entriesOf(fields: FormFields, schema: JsonSchema, parent: Path): [string, Json][] {
  const entries: [string, Json | undefined][] = [];
  const groups = new Map<string, FormFields>();
  const nests = (name: string): boolean =>
    parent.length > 0
      ? parent.length < MAX_NESTING
      : ["object", "array"].some((type) => typesAt(schema, [name]).has(type));
  for (const [field, texts] of fields) {
    const [, name = "", key, rest] = /^([^[]+)\[([^\]]+)\](.*)$/s.exec(field) ?? [];
    if (key === undefined || !nests(name)) entries.push(plainField(field, texts, schema, parent));
    else groups.set(name, (groups.get(name) ?? new Map()).set(key + rest, texts));
  }
  for (const [name, inner] of groups) {
    const path = pathTo(schema, parent, name);
    // As an object's keys, whole numbers fall into order.
    const value = Object.fromEntries(entriesOf(inner, schema, path));
    entries.push([name, typesAt(schema, path).has("array") ? Object.values(value) : value]);
  }
  return entries.filter((entry): entry is [string, Json] => entry[1] !== undefined);
}

/** Gives a form's fields the types that the trigger's schema says they have. `a[b]` nests if it says that `a` does. */
export function formToBody(fields: FormFields, schema: JsonSchema): JsonObject {
  return Object.fromEntries(entriesOf(fields, schema, []));
}
