import { followRef } from "../../catalog/resolve-schema.ts";
import type { JsonSchema } from "../../catalog/schema.ts";
import { constantValue } from "../../tree/constants.ts";
import type { Expression } from "../../tree/expression.ts";
import { inputAt } from "../../tree/expressions.ts";
import { compilePattern } from "../../values/constraints.ts";
import { isJsonObject, type Json } from "../../values/json.ts";
import type { Context } from "../context.ts";
import { advise, nearMatches } from "../suggest.ts";

const TYPES = ["string", "number", "integer", "boolean", "null", "array", "object"];
const NUMERIC = ["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"];
const LISTS = ["anyOf", "oneOf", "allOf", "prefixItems"];
const TABLES = ["properties", "$defs", "definitions", "patternProperties"];
const KEYWORDS = [
  "type",
  "items",
  "required",
  "enum",
  "additionalProperties",
  "format",
  "pattern",
  ...NUMERIC,
  ...LISTS,
  ...TABLES,
];

type Path = (string | number)[];
type Fault = { path: Path; message: string; suggestions?: string[] };

/** A schema with a slip in it would let everything through, in silence. */
export function checkSchemaLiteral(context: Context, literal: Expression): void {
  const root = constantValue(literal);
  if (literal.kind !== "object" || !isJsonObject(root)) return;
  const fault = faultsIn(root, [], root as JsonSchema).next().value;
  if (fault)
    context.report({
      code: "invalid-value",
      at: inputAt(literal, fault.path) ?? literal,
      message: fault.message,
      suggestions: fault.suggestions,
    });
}

function* faultsIn(schema: Json | undefined, path: Path, root: JsonSchema): Generator<Fault, undefined> {
  if (typeof schema === "boolean") return;
  if (!isJsonObject(schema))
    return void (yield { path, message: 'A schema is an object. Write it as in { type: "string" }.' });
  for (const [key, value] of Object.entries(schema)) {
    const at = [...path, key];
    const fault = faultOfKeyword(key, value, schema as JsonSchema, root);
    if (fault) yield { path: at, ...fault };
    else if (key === "items" || key === "additionalProperties") yield* faultsIn(value, at, root);
    else if (LISTS.includes(key) || TABLES.includes(key)) {
      for (const [name, part] of Object.entries(value as object)) yield* faultsIn(part, [...at, name], root);
    }
  }
}

function faultOfKeyword(
  key: string,
  value: Json | undefined,
  schema: JsonSchema,
  root: JsonSchema,
): Omit<Fault, "path"> | undefined {
  const must = (holds: boolean, what: string): Omit<Fault, "path"> | undefined =>
    holds ? undefined : { message: `In a schema, "${key}" must be ${what}.` };
  if (key === "type" && !isJsonObject(value)) {
    const wrong = [value].flat().find((name) => !TYPES.includes(name as string));
    const matches = nearMatches(String(wrong), TYPES);
    return wrong === undefined
      ? undefined
      : {
          message: `A schema has no type ${typeof wrong === "string" ? `"${wrong}"` : "like this"}. ${advise(matches, TYPES)}`,
          suggestions: matches.suggestions,
        };
  }
  if (key === "required") {
    if (!Array.isArray(value) || !value.every((name) => typeof name === "string"))
      return must(false, "a list of field names, beside properties");
    const listed =
      isJsonObject(schema.properties) && !schema.allOf && !schema.$ref ? Object.keys(schema.properties) : [];
    const unlisted = value.find(
      (name) =>
        !listed.includes(name) &&
        nearMatches(
          name,
          listed.filter((other) => !value.includes(other)),
        ).certain,
    );
    const matches = nearMatches(unlisted ?? "", listed);
    return unlisted === undefined
      ? undefined
      : {
          message: `"${unlisted}" is required, but is not one of the properties. ${advise(matches, listed)}`,
          suggestions: matches.suggestions,
        };
  }
  if (key === "$ref")
    return must(
      typeof value === "string" && followRef(value, root) !== undefined,
      'the place of a definition in this schema, such as "#/$defs/item"',
    );
  if (key === "pattern")
    return must(
      typeof value === "string" && compilePattern(value) !== null,
      "a regular expression with no look-arounds, back-references or counts over 1,000",
    );
  if (key === "format") return must(typeof value === "string", "text");
  if (key === "enum" || LISTS.includes(key))
    return must(Array.isArray(value) && value.length > 0, "a list that is not empty");
  if (TABLES.includes(key)) return must(isJsonObject(value), "an object of schemas");
  if (NUMERIC.includes(key)) return must(typeof value === "number", "a number");
  if (key === "nullable" && value === true)
    return { message: 'JSON Schema has no "nullable". Write type: ["string", "null"].' };
  if (KEYWORDS.includes(key) && key !== "type") return undefined;
  const matches = nearMatches(key, KEYWORDS);
  if (matches.certain)
    return {
      message: `A schema has no keyword "${key}". ${advise(matches, KEYWORDS)}`,
      suggestions: matches.suggestions,
    };
  const looksLikeField =
    TYPES.includes(value as string) || (isJsonObject(value) && TYPES.includes(value.type as string));
  const isBare = key === "type" || !KEYWORDS.some((keyword) => keyword in schema);
  const isOther = /^(x-|not$|if$|then$|else$|const$|default$|contains$|propertyNames$|title$|description$)/.test(key);
  return looksLikeField && isBare && !isOther
    ? { message: `Fields go under properties: { type: "object", properties: { ${key}: { type: "string" } } }.` }
    : undefined;
}
