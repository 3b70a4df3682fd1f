import {
  alternativesOf,
  isJsonObject,
  type Json,
  jsonOrUndefined,
  type JsonSchema,
  stringifyJson,
  typesOf,
} from "@heddle/language";
import type { ToolCall, ToolSpec } from "../models/model.ts";

/**
 * A server that ignores strict tools lets a model write a value in another form: a number for a text, a list as its
 * JSON, nothing for a null. This puts right only what has one reading, and leaves the rest to validation.
 */
export function conform(value: Json | undefined, schema: JsonSchema): Json | undefined {
  const options = alternativesOf(schema, schema);
  const types = options.flatMap((option) => typesOf(option) ?? []);
  if (types.includes("null") && (value === undefined || value === "null" || value === "")) return null;
  if (value === undefined || value === null) return types.includes("array") ? [] : value;
  if (types.includes("string")) return typeof value === "string" ? value : stringifyJson(value);
  const given = typeof value === "string" ? (jsonOrUndefined(value) ?? value) : value;
  const { items, properties } = options.find((option) => option.type !== "null") ?? {};
  if (items && Array.isArray(given)) return given.map((item) => conform(item, items) ?? null);
  if (!properties || !isJsonObject(given)) return given;
  // Beside an unknown field, an absent one may be misnamed rather than empty.
  const hasUnknown = Object.keys(given).some((key) => !Object.hasOwn(properties, key));
  return Object.fromEntries(
    Object.entries(properties).flatMap(([key, field]) => {
      const conformed = hasUnknown && given[key] === undefined ? undefined : conform(given[key], field);
      return conformed === undefined ? [] : [[key, conformed]];
    }),
  );
}

/** A call that a model wrote out as JSON in its text: with the tool's name, or as just one tool's arguments. */
export function callInText(text: string, tools: ToolSpec[]): Omit<ToolCall, "id"> | undefined {
  const written = jsonOrUndefined(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  if (!isJsonObject(written)) return undefined;
  const call = isJsonObject(written.function) ? written.function : written;
  const named = tools.find(({ name }) => name === call.name);
  if (named) return { name: named.name, arguments: stringifyJson(call.arguments ?? call.parameters ?? {}) };
  const keys = Object.keys(written);
  const [fitting, ...others] = tools.filter(({ parameters: { properties = {} } }) =>
    keys.every((key) => Object.hasOwn(properties, key)),
  );
  if (keys.length === 0 || !fitting || others.length > 0) return undefined;
  return { name: fitting.name, arguments: stringifyJson(written) };
}

const WORKFLOW_CODE = /^[ \t]*export default workflow\([^]*\}\s*\);?(?=\s*?(?:$|```))/m;
const FENCE = /^[ \t]*```.*$/m;

/** The workflow in a text, without the code fence or the prose around it. Of several, none is taken. */
export function workflowIn(text: string): string | undefined {
  const [code, ...others] = text.split(FENCE).flatMap((part) => WORKFLOW_CODE.exec(part) ?? []);
  return others.length === 0 ? code : undefined;
}
