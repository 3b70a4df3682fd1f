import { alternativesOf, type JsonSchema, stringifyJson, typesOf } from "@heddle/language";
import { searchTerms } from "@heddle/language/search/words";

/** `terms` are the search terms of what is wanted. They choose what is shown of a large schema. */
export type Focus = { terms: ReadonlySet<string>; maxFields: number };

const MAX_DEPTH = 4;
const MAX_OPTIONS = 20;
const MAX_NOTE_LENGTH = 160;
const ALWAYS_SHOWN = 5;

type Field = [key: string, schema: JsonSchema];

const fieldTerms = new WeakMap<object, Map<string, string[]>>();

export function oneLine(text: string, length: number): string {
  const line = text.replaceAll("*/", "* /").replace(/\s+/g, " ").trim();
  return line.length > length ? `${line.slice(0, length)}…` : line;
}

function termsByField(properties: Record<string, JsonSchema>): Map<string, string[]> {
  let terms = fieldTerms.get(properties);
  if (!terms) {
    const termsOf = ([key, { title, enum: options }]: Field): string[] =>
      searchTerms(`${key} ${title ?? ""} ${options?.slice(0, MAX_OPTIONS).join(" ") ?? ""}`);
    terms = new Map(Object.entries(properties).map((field) => [field[0], termsOf(field)]));
    fieldTerms.set(properties, terms);
  }
  return terms;
}

/** Of a wide object: the few fields that are required, those whose rarest words are wanted, and then the first ones. */
function chooseFields(schema: JsonSchema, focus: Focus, limit: number): Field[] {
  const fields = Object.entries(schema.properties ?? {}).filter(
    ([key, field]) => !field["x-advanced"] || focus.terms.has(searchTerms(key)[0] ?? ""),
  );
  if (fields.length <= limit) return fields;
  const terms = termsByField(schema.properties ?? {});
  const counts = new Map<string, number>();
  for (const term of [...terms.values()].flat()) counts.set(term, (counts.get(term) ?? 0) + 1);
  const required = (schema.required?.length ?? 0) <= limit / 2 ? (schema.required ?? []) : [];
  const scoreOf = (key: string, at: number): number => {
    if (required.includes(key)) return Infinity;
    // Synonyms would make "add" ask for every CreatedBy.
    const own = (terms.get(key) ?? []).filter((term) => !term.startsWith("~"));
    const matched = own.filter((term) => focus.terms.has(term));
    const weight = matched.reduce((sum, term) => sum + Math.log(1 + fields.length / (counts.get(term) ?? 1)), 0);
    return weight * (matched.length / Math.max(own.length, 1)) + (at < ALWAYS_SHOWN ? 1 : 0);
  };
  const ranked = fields.map(([key], at) => ({ key, score: scoreOf(key, at) })).sort((a, b) => b.score - a.score || 0);
  const kept = new Set(ranked.slice(0, limit).map(({ key }) => key));
  return fields.filter(([key]) => kept.has(key));
}

function noteOn([key, schema]: Field): string {
  const titleAddsWords = searchTerms(schema.title ?? "").some((term) => !searchTerms(key).includes(term));
  const notes = [
    schema.description ?? (titleAddsWords && /__c$|^[a-z]$/.test(key) ? schema.title : undefined),
    schema.default === undefined ? undefined : `default ${stringifyJson(schema.default)}`,
    schema.examples &&
      `such as ${schema.examples
        .slice(0, MAX_OPTIONS)
        .map((example) => stringifyJson(example))
        .join(", ")}`,
  ].filter((note) => note !== undefined);
  return notes.length > 0 ? ` /* ${oneLine(notes.join("; "), MAX_NOTE_LENGTH)} */` : "";
}

function renderObject(schema: JsonSchema, root: JsonSchema, focus: Focus, depth: number): string {
  const total = Object.keys(schema.properties ?? {}).length;
  if (total === 0) {
    const { additionalProperties: rest } = schema;
    if (rest === false || (rest === undefined && schema.properties)) return "{}";
    return `Record<string, ${typeof rest === "object" ? render(rest, root, focus, depth + 1) : "any"}>`;
  }
  if (depth >= MAX_DEPTH) return "{ … }";
  const fields = chooseFields(schema, focus, depth < 2 ? focus.maxFields : Math.ceil(focus.maxFields * 0.7));
  const parts = fields.map(([key, field]) => {
    const name = /^[\w$]+$/.test(key) ? key : JSON.stringify(key);
    const mark = schema.required?.includes(key) ? "" : "?";
    // A wide object inside a wide one, such as a record's parent, is worth its space only when it is asked for.
    const isAside = total > focus.maxFields && !searchTerms(key).some((term) => focus.terms.has(term));
    return `${name}${mark}: ${render(field, root, focus, isAside ? MAX_DEPTH : depth + (total > focus.maxFields ? 2 : 1))}${noteOn([key, field])}`;
  });
  const hidden = Object.keys(schema.properties ?? {}).filter((key) => !fields.some(([shown]) => shown === key));
  if (hidden.length > MAX_OPTIONS) parts.push(`/* ${hidden.length} more */`);
  else if (hidden.length > 0) parts.push(`/* also ${hidden.join(", ")} */`);
  return `{ ${parts.join("; ")} }`;
}

function renderOptions(options: NonNullable<JsonSchema["enum"]>, focus: Focus): string {
  const isWanted = (option: unknown): boolean => searchTerms(String(option)).some((term) => focus.terms.has(term));
  const ordered = options.length > MAX_OPTIONS ? [...new Set([...options.filter(isWanted), ...options])] : options;
  const shown = ordered.slice(0, MAX_OPTIONS).map((option) => stringifyJson(option));
  return shown.join(" | ") + (options.length > MAX_OPTIONS ? ` /* ${options.length - MAX_OPTIONS} more */` : "");
}

function renderOne(schema: JsonSchema, root: JsonSchema, focus: Focus, depth: number): string[] {
  if (schema.const !== undefined) return [stringifyJson(schema.const)];
  if (schema.enum) return [renderOptions(schema.enum, focus)];
  if (schema["x-schema-from"]) return [`any /* as the schema in "${schema["x-schema-from"]}" says */`];
  if (schema.format === "json-schema") return ["JsonSchema"];
  return (typesOf(schema) ?? [schema.properties ? "object" : "any"]).map((type) => {
    if (type === "object") return renderObject(schema, root, focus, depth);
    if (type === "array")
      return depth > MAX_DEPTH
        ? "[…]"
        : `Array<${render(schema.items ?? {}, root, focus, depth + (schema.items?.items || schema.items?.$ref ? 1 : 0))}>`;
    if (type === "null") return type;
    if (schema["x-ref"]) return `Ref<${schema["x-ref"]}>`;
    return type === "string" && schema.format ? `string<${schema.format}>` : type;
  });
}

function render(schema: JsonSchema, root: JsonSchema, focus: Focus, depth: number): string {
  const forms = alternativesOf(schema, root).flatMap((option) => renderOne(option, root, focus, depth));
  return [...new Set(forms)].slice(0, 8).join(" | ");
}

/** A schema as a short TypeScript-like type, for a prompt. */
export function renderSchema(schema: JsonSchema, focus: Focus): string {
  return render(schema, schema, focus, 0);
}

export function focusOn(text: string, maxFields = 18): Focus {
  return { terms: new Set(searchTerms(text)), maxFields };
}
