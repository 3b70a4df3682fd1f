import { resolveSchema, typesOf } from "../catalog/resolve-schema.ts";
import type { JsonSchema, SchemaType } from "../catalog/schema.ts";
import { compilePattern, lengthProblem, numberProblem, showValue, showValues, textProblem } from "./constraints.ts";
import { isJsonObject, stringifyJson, type JsonObject } from "./json.ts";

/** `path` is dotted, and empty for the whole value. `message` is a sentence that names it. */
export type ValueProblem = { path: string; message: string };

type Finding = { path: string; problem: string; wrongType?: true };

const MOST_PROBLEMS = 20;
const MOST_DEPTH = 200;

const TYPE_WORDS: Record<SchemaType, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  null: "null",
  array: "a list",
  object: "an object",
};

/**
 * Checks data against a schema that is its own root. It reads the schema directly, since generated validators
 * know no `bigint`, need `eval` in the browser, and refuse the sloppy schemas that real services publish.
 * As in JSON Schema, an object may have fields that are not listed. `oneOf` is read as `anyOf`.
 */
export function validateValue(schema: JsonSchema, value: unknown): ValueProblem[] {
  const findings: Finding[] = [];
  new Validation(schema).visit(schema, value, "", findings, 0);
  return findings.map(({ path, problem }) => ({ path, message: `${path === "" ? "The value" : path} ${problem}.` }));
}

function hasType(value: unknown, type: SchemaType): boolean {
  switch (type) {
    case "string":
    case "boolean":
      return typeof value === type;
    case "number":
      return Number.isFinite(value) || typeof value === "bigint";
    case "integer":
      return Number.isInteger(value) || typeof value === "bigint";
    case "null":
      return value === null;
    case "array":
      return Array.isArray(value);
    case "object":
      return isJsonObject(value);
    default:
      return true;
  }
}

// Never the value itself, which may be a secret.
function kindOf(value: unknown): string {
  if (value === undefined) return "nothing";
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  const kinds = ["string", "number", "boolean", "null", "array"] as const;
  return TYPE_WORDS[kinds.find((kind) => hasType(value, kind)) ?? "object"];
}

function same(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === "object" && typeof b === "object" && stringifyJson(a) === stringifyJson(b));
}

function ownProblem(schema: JsonSchema, value: unknown): string | undefined {
  if (schema.const !== undefined && !same(schema.const, value)) return `must be ${showValue(schema.const)}`;
  const nullable = value === null && typesOf(schema)?.includes("null");
  if (Array.isArray(schema.enum) && !nullable && !schema.enum.some((option) => same(option, value))) {
    return `must be one of ${showValues(schema.enum)}`;
  }
  if (typeof value === "string") return textProblem(schema, value);
  if (typeof value === "number" || typeof value === "bigint") return numberProblem(schema, value);
  if (!Array.isArray(value)) return undefined;
  if (schema.uniqueItems === true && new Set(value.map((item) => stringifyJson(item))).size < value.length) {
    return "must not hold the same item twice";
  }
  return lengthProblem(schema, value.length);
}

class Validation {
  private readonly root: JsonSchema;
  /** Without it, nested unions would take time exponential in the depth of the value. */
  private readonly unions = new Map<JsonSchema[], Map<unknown, Finding[]>>();

  constructor(root: JsonSchema) {
    this.root = root;
  }

  visit(given: JsonSchema | boolean, value: unknown, path: string, out: Finding[], depth: number): void {
    if (out.length >= MOST_PROBLEMS || given === true) return;
    if (given === false) return void out.push({ path, problem: "is not allowed here" });
    if (depth > MOST_DEPTH) return void out.push({ path, problem: "is nested too deeply" });
    const schema = resolveSchema(given, this.root);
    const types = typesOf(schema);
    if (types?.length && !types.some((type) => hasType(value, type))) {
      const wanted = types.map((type) => TYPE_WORDS[type]).join(" or ");
      return void out.push({ path, problem: `must be ${wanted}, but is ${kindOf(value)}`, wrongType: true });
    }
    const problem = ownProblem(schema, value);
    if (problem) return void out.push({ path, problem });
    if (Array.isArray(value)) this.visitItems(schema, value, path, out, depth);
    else if (isJsonObject(value)) this.visitFields(schema, value, path, out, depth);
    const options = schema.anyOf ?? schema.oneOf;
    if (!Array.isArray(options) || options.length === 0) return;
    for (const finding of this.closestOption(options, value, depth)) {
      out.push({ ...finding, path: join(path, finding.path) });
    }
  }

  private visitItems(schema: JsonSchema, items: unknown[], path: string, out: Finding[], depth: number): void {
    const first = Array.isArray(schema.prefixItems) ? (schema.prefixItems as JsonSchema[]) : [];
    if (schema.items === undefined && first.length === 0) return;
    items.forEach((item, index) => {
      this.visit(first[index] ?? schema.items ?? true, item, join(path, String(index)), out, depth + 1);
    });
  }

  private visitFields(schema: JsonSchema, fields: JsonObject, path: string, out: Finding[], depth: number): void {
    const { properties, required, additionalProperties, patternProperties, "x-refused": refused } = schema;
    for (const key of Array.isArray(required) ? required : []) {
      if (!Object.hasOwn(fields, key) || fields[key] === undefined) {
        out.push({ path: join(path, key), problem: "is required" });
      }
    }
    if (!properties && additionalProperties === undefined && !patternProperties && !refused) return;
    for (const key in fields) {
      if (fields[key] === undefined || out.length >= MOST_PROBLEMS) continue;
      const at = join(path, key);
      if (properties && Object.hasOwn(properties, key)) {
        this.visit(properties[key]!, fields[key], at, out, depth + 1);
      } else if (refused && Object.hasOwn(refused, key)) {
        out.push({ path: at, problem: `cannot be used here (${refused[key]})` });
      } else {
        const byPattern = Object.entries(patternProperties ?? {}).find(([source]) => compilePattern(source)?.test(key));
        this.visit(byPattern?.[1] ?? additionalProperties ?? true, fields[key], at, out, depth + 1);
      }
    }
  }

  /** Nothing if an option fits; else what is wrong by the option that comes nearest. Paths start from the value. */
  private closestOption(options: JsonSchema[], value: unknown, depth: number): Finding[] {
    let known = this.unions.get(options);
    if (!known) this.unions.set(options, (known = new Map()));
    let closest = known.get(value);
    if (closest) return closest;
    known.set(value, [{ path: "", problem: "fits none of the allowed forms", wrongType: true }]);
    const distance = (findings: Finding[]): number =>
      findings[0]?.wrongType && findings[0].path === "" ? Infinity : findings.length;
    for (const option of options) {
      const findings: Finding[] = [];
      this.visit(option, value, "", findings, depth + 1);
      if (!closest || distance(findings) < distance(closest)) closest = findings;
      if (findings.length === 0) break;
    }
    known.set(value, closest!);
    return closest!;
  }
}

function join(path: string, key: string): string {
  return path === "" || key === "" ? path + key : `${path}.${key}`;
}
