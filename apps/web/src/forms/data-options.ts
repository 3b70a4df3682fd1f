import { type Expression, isJsonObject, type Json, type JsonSchema, stringifyJson } from "@heddle/language";
import { describeExpression } from "@heddle/language/views/describe-expression";
import { literal, member, name } from "./expressions";
import type { DataScope, DataSource } from "./form-context";
import { canBeEmpty, choicesOf, labelOf, shapesOf, typeOfSchema, type ValueType } from "./schema-traits";
import { timeKindOf } from "./times";

export type DataOption = {
  labels: string[];
  expression: Expression;
  type: ValueType;
  isTime?: boolean;
  sample?: string;
  /** It may have fields that its schema does not list. */
  open: boolean;
};

type Spot = { labels: string[]; expression: Expression; schema: JsonSchema; sample?: Json; mayBeEmpty: boolean };

const DEPTH = 4;
const LIMIT = 4000;

const cache = new WeakMap<DataSource, DataOption[]>();

/** All that can be read from a source, the shallowest first. */
export function optionsOf(source: DataSource): DataOption[] {
  const known = cache.get(source);
  if (known) return known;
  const root = source.schema;
  const spots: Spot[] = [
    { labels: [], expression: name(source.name), schema: root, sample: source.sample, mayBeEmpty: false },
  ];
  const options: DataOption[] = [];
  for (const spot of spots) {
    const shapes = shapesOf(spot.schema, root);
    if (shapes.length === 0) continue;
    const type = typeOfSchema(spot.schema, root);
    const sample = spot.sample ?? shapes[0]!.examples?.[0] ?? choicesOf(shapes[0]!)?.[0];
    const open = type === "any" || (type === "object" && shapes.every((shape) => !shape.properties));
    options.push({
      labels: spot.labels,
      expression: spot.expression,
      type,
      isTime: timeKindOf(spot.schema, root) !== undefined,
      sample: sampleText(sample),
      open,
    });
    if (spot.labels.length < DEPTH && spots.length < LIMIT) spots.push(...partsOf(spot, shapes, root));
  }
  // What is inside a whole is wanted more often than the whole.
  const ordered = options.toSorted((a, b) => Number(a.type === "object") - Number(b.type === "object"));
  cache.set(source, ordered);
  return ordered;
}

function partsOf(spot: Spot, shapes: JsonSchema[], root: JsonSchema): Spot[] {
  const { labels, expression, sample } = spot;
  const optional = spot.mayBeEmpty || canBeEmpty(spot.schema, root);
  const list = shapes.find((shape) => shape.type === "array") ?? (Array.isArray(sample) ? {} : undefined);
  if (list) {
    const items = Array.isArray(sample) ? sample : undefined;
    const first: Expression = { kind: "index", object: expression, index: literal(0), ...(optional && { optional }) };
    const count = member(expression, "length", optional);
    return [
      {
        labels: [...labels, "How many"],
        expression: count,
        schema: { type: "integer" },
        sample: items?.length,
        mayBeEmpty: false,
      },
      {
        labels: [...labels, "First"],
        expression: first,
        schema: list.items ?? {},
        sample: items?.[0],
        mayBeEmpty: true,
      },
    ];
  }
  const seen = isJsonObject(sample) ? sample : {};
  const listed = shapes.flatMap((shape) => Object.entries(shape.properties ?? {}));
  const fields = new Map<string, JsonSchema>(listed.length > 0 ? listed : Object.keys(seen).map((key) => [key, {}]));
  return Array.from(fields, ([key, schema]) => ({
    labels: [...labels, labelOf(key, schema)],
    expression: member(expression, key, optional),
    schema,
    sample: seen[key],
    mayBeEmpty: listed.length > 0 && !shapes.every((shape) => shape.required?.includes(key)),
  }));
}

function sampleText(sample: Json | undefined): string | undefined {
  // A made-up text only repeats the field's name.
  if (sample == null || isJsonObject(sample) || (typeof sample === "string" && /^Sample \S+$/.test(sample)))
    return undefined;
  if (Array.isArray(sample)) return sample.map(sampleText).filter(Boolean).join(", ").slice(0, 80) || undefined;
  return (typeof sample === "string" ? sample : stringifyJson(sample)).slice(0, 80);
}

/** A name, or a key and what it is read from. */
type Link = { key: string; owner?: Expression };

/** The keys by which an expression reads from a name, that name first, if that is all that it does. */
function pathOf(e: Expression): Link[] | undefined {
  if (e.kind === "name") return [{ key: e.name }];
  if (e.kind !== "member" && e.kind !== "index") return undefined;
  const key = e.kind === "member" ? e.property : e.index.kind === "literal" ? e.index.value : null;
  const before = pathOf(e.object);
  return before && key !== null
    ? [...before, { key: key === 0 ? "first" : key === "length" ? "howMany" : String(key), owner: e.object }]
    : undefined;
}

function titleOf({ key, owner }: Link, scope: DataScope): string {
  const schema = owner && scope.schemaOf(owner);
  const fields = schema && shapesOf(schema, schema).find(({ properties }) => properties?.[key])?.properties;
  return labelOf(key, fields?.[key]);
}

/** Short enough for a chip, and in the picker's words. */
export function chipLabel(e: Expression, scope: DataScope): string {
  if (e.kind === "binary" && e.operator === "??")
    return `${chipLabel(e.left, scope)}, or ${describeExpression(e.right)}`;
  const path = pathOf(e);
  if (!path) return describeExpression(e);
  const isEvent = path[0]!.key === "trigger" && path.length > 1;
  const shown = isEvent ? path.slice(path.length > 2 && path[1]!.key === "body" ? 2 : 1) : path;
  const field = titleOf(shown.at(-1)!, scope);
  return shown.length > 1 ? `${labelOf(shown[0]!.key)} › ${field}` : field;
}
