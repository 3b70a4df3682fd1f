import type { JsonSchema } from "@heddle/language";
import { isJsonType } from "../kit/reply-body.ts";
import { isLoose, type Loose, word } from "../sources/schema-keywords.ts";
import { type Api, dereference, looseEntries, mustDereference, texts } from "./document.ts";
import { parameterSchema, spellingOf } from "./parameters.ts";
import type { RouteBody, Spelling } from "./route.ts";

export type ImportedBody = { route: RouteBody; schema: JsonSchema; required: boolean };

const FORM = "application/x-www-form-urlencoded";
const MULTIPART = "multipart/form-data";
/** In order of preference. */
const ENCODINGS = ["json", "form", "multipart", "raw"] as const;

const FILE: JsonSchema = {
  description: "The file's text, or { url } of a file that another step gave.",
  anyOf: [
    { type: "string" },
    {
      type: "object",
      properties: { url: { type: "string" }, name: { type: "string" } },
      required: ["url"],
      additionalProperties: true,
    },
  ],
};

function encodingOf(mediaType: string): RouteBody["encoding"] {
  if (isJsonType(mediaType) || mediaType === "*/*") return "json";
  return mediaType.startsWith(FORM) ? "form" : mediaType.startsWith(MULTIPART) ? "multipart" : "raw";
}

function preferred(mediaTypes: string[]): Pick<RouteBody, "mediaType" | "encoding"> {
  const rank = (type: string): number => ENCODINGS.indexOf(encodingOf(type)) - (type === "application/json" ? 1 : 0);
  const [best = "application/json"] = mediaTypes.toSorted((a, b) => rank(a) - rank(b));
  const encoding = encodingOf(best);
  return {
    encoding,
    mediaType: !best.includes("*") ? best : encoding === "json" ? "application/json" : "application/octet-stream",
  };
}

function isFile(api: Api, raw: unknown): boolean {
  const schema = dereference(api.document, raw);
  return schema?.type === "file" || schema?.format === "binary" || schema?.contentEncoding === "binary";
}

function withFiles(api: Api, raw: unknown): { schema: JsonSchema; files: string[] } {
  const resolved = dereference(api.document, raw) ?? {};
  const schema = api.inputs.convert(resolved);
  const files: string[] = [];
  for (const [name, field] of looseEntries(resolved.properties)) {
    const many = isFile(api, dereference(api.document, field)?.items);
    if (!many && !isFile(api, field)) continue;
    files.push(name);
    schema.properties![name] = many ? { type: "array", items: FILE } : FILE;
  }
  return { schema, files };
}

function bodyOf(api: Api, route: RouteBody, raw: unknown, declaredRequired: boolean): ImportedBody {
  if (route.encoding === "raw") return { route, schema: FILE, required: declaredRequired };
  const { schema, files } =
    route.encoding === "multipart" ? withFiles(api, raw) : { schema: api.inputs.convert(raw), files: [] };
  const resolved = dereference(api.document, raw) ?? {};
  // Writers often forget to mark a body as required, or mark one that has nothing required in it.
  const needsFields = texts(resolved.required).length > 0;
  const mayBeEmpty =
    isLoose(resolved.properties) && !needsFields && !resolved.allOf && !resolved.anyOf && !resolved.oneOf;
  return {
    route: { ...route, ...(files.length && { files }), ...(declaredRequired && { required: true }) },
    schema,
    required: needsFields || (declaredRequired && !mayBeEmpty),
  };
}

function swaggerBody(api: Api, operation: Loose, parameters: Loose[]): ImportedBody | undefined {
  const consumes = texts(operation.consumes ?? api.document.consumes);
  const whole = parameters.find((each) => each.in === "body");
  if (whole) return bodyOf(api, preferred(consumes), whole.schema, whole.required === true);
  const fields = parameters.filter((each) => each.in === "formData");
  if (fields.length === 0) return undefined;
  const files = fields.filter((field) => isFile(api, field)).map((field) => word(field.name));
  const multipart = files.length > 0 || (consumes.includes(MULTIPART) && !consumes.includes(FORM));
  const required = fields.filter((field) => field.required === true).map((field) => word(field.name));
  const spellings = fields
    .filter((field) => field.type === "array")
    .map((field) => [word(field.name), spellingOf(api, field)]);
  const properties = fields.map((field) => [word(field.name), isFile(api, field) ? FILE : parameterSchema(api, field)]);
  return {
    route: {
      ...preferred([multipart ? MULTIPART : FORM]),
      files,
      spellings: Object.fromEntries(spellings),
      required: true,
    },
    schema: { type: "object", properties: Object.fromEntries(properties), ...(required.length && { required }) },
    required: required.length > 0,
  };
}

function formSpellings(api: Api, encoding: unknown): Record<string, Spelling> {
  const entries = looseEntries(encoding).flatMap(([name, given]): [string, Spelling][] => {
    if (!isLoose(given)) return [];
    if ("style" in given || "explode" in given) return [[name, spellingOf(api, { ...given, in: "query" })]];
    return isJsonType(word(given.contentType)) ? [[name, { objects: "json" }]] : [];
  });
  return Object.fromEntries(entries);
}

export function importBody(api: Api, operation: Loose, parameters: Loose[]): ImportedBody | undefined {
  if (!isLoose(operation.requestBody)) return swaggerBody(api, operation, parameters);
  const body = mustDereference(api.document, operation.requestBody);
  const content = new Map(looseEntries(body.content));
  const route = preferred([...content.keys()]);
  const media = (content.get(route.mediaType) ??
    [...content].find(([type]) => encodingOf(type) === route.encoding)?.[1]) as Loose | undefined;
  const spellings = route.encoding === "form" ? formSpellings(api, media?.encoding) : undefined;
  return bodyOf(api, { ...route, spellings }, media?.schema, body.required === true);
}

/** The body of a successful reply, and the media types to ask for. */
export function importReply(api: Api, operation: Loose): { schema: JsonSchema; accept: string } {
  const all = looseEntries(operation.responses);
  const successes = all.filter(([status]) => status.startsWith("2"));
  const schemas = new Map<string, JsonSchema>();
  const mediaTypes = new Set(texts(operation.produces ?? api.document.produces));
  let unknown = false;
  for (const [status, value] of successes.length ? successes : all.filter(([name]) => name === "default")) {
    const response = dereference(api.document, value) ?? {};
    const content = looseEntries(response.content);
    for (const [type] of content) mediaTypes.add(type);
    const raw =
      response.schema ??
      (content.find(([type]) => encodingOf(type) === "json")?.[1] as Loose | null | undefined)?.schema;
    if (raw === undefined && status !== "204") unknown = true;
    else {
      const schema: JsonSchema =
        raw === undefined ? { type: "null" } : isFile(api, raw) ? {} : api.outputs.convert(raw);
      schemas.set(JSON.stringify(schema), schema);
    }
  }
  const json = [...mediaTypes].filter(isJsonType);
  const described = [...schemas.values()];
  const untyped = unknown && described.every((schema) => schema.type === "null");
  return {
    schema: untyped || described.length === 0 ? {} : described.length === 1 ? described[0]! : { anyOf: described },
    accept: (json.length ? json : [...mediaTypes]).join(", ") || "application/json, */*;q=0.8",
  };
}
