import * as fc from "fast-check";

// oxlint-disable-next-line typescript/no-explicit-any
export type Schema = Record<string, any>;

/** What real requests would hold: ids and names that exist, by the input's name. */
export type Known = { ids: string[]; byName: Record<string, unknown[]>; components: Record<string, Schema> };

const AWKWARD_TEXT = [
  "",
  " ",
  "\0",
  "a\0b",
  "\ud800",
  "'; --",
  "%_\\",
  "__proto__",
  "constructor",
  "../..",
  "😀é",
  "-1",
  "x".repeat(9000),
];
const AWKWARD_TIMES = [
  "0000-01-01T00:00:00Z",
  "9999-12-31T23:59:59.999Z",
  "1970-01-01T00:00:00Z",
  "2027-02-30T00:00:00Z",
];

const awkwardValue: fc.Arbitrary<unknown> = fc.oneof(
  fc.constantFrom<unknown>(
    ...AWKWARD_TEXT,
    null,
    0,
    -1,
    0.5,
    2 ** 31,
    1e308,
    2n ** 64n,
    [],
    [[]],
    [null],
    {},
    { toString: 1 },
  ),
  fc.jsonValue({ maxDepth: 2 }),
);

/** Mostly values that the schema allows, so that they reach the handler; now and then one that it does not. */
export function arbitraryFor(schema: Schema, known: Known, name = "", depth = 0): fc.Arbitrary<unknown> {
  const real = known.byName[name];
  // An address is never made up.
  if (real && /url$/i.test(name)) return fc.constantFrom(...real);
  return fc.oneof(
    { weight: 12, arbitrary: allowed(schema, known, name, depth) },
    { weight: real ? 24 : 0, arbitrary: fc.constantFrom(...(real ?? [null])) },
    { weight: depth > 0 ? 1 : 0, arbitrary: awkwardValue },
  );
}

function allowed(schema: Schema, known: Known, name: string, depth: number): fc.Arbitrary<unknown> {
  const within = (inner: Schema, innerName = name) => arbitraryFor(inner, known, innerName, depth + 1);
  if (depth > 6) return awkwardValue;
  if (schema.$ref) return within(known.components[schema.$ref.split("/").at(-1)]!);
  if ("const" in schema) return fc.constant(schema.const);
  if (schema.enum) return fc.constantFrom(...schema.enum);
  const options: Schema[] | undefined = schema.anyOf ?? schema.oneOf;
  if (options) return fc.oneof(...options.map((option) => within(option)));

  switch ([schema.type].flat()[0]) {
    case "boolean":
      return fc.boolean();
    case "null":
      return fc.constant(null);
    case "integer":
    case "number":
      return fc.constantFrom(1, 2, schema.minimum ?? 0, schema.maximum ?? 1e308);
    case "string":
      if (/^ids?$|Ids?$/.test(name))
        return fc.oneof(
          { weight: 8, arbitrary: fc.constantFrom(...known.ids) },
          { weight: 1, arbitrary: text(schema) },
        );
      return text(schema);
    case "array":
      return fc.array(within(schema.items ?? {}), {
        minLength: schema.minItems,
        maxLength: (schema.minItems ?? 0) + 2,
      });
    case "object": {
      if (!schema.properties)
        return fc.dictionary(fc.constantFrom("a", ...AWKWARD_TEXT), within(schema.additionalProperties ?? {}, ""), {
          maxKeys: 2,
        });
      const fields = Object.entries<Schema>(schema.properties).map(
        ([key, inner]) => [key, within(inner, key)] as const,
      );
      const addresses = fields.map(([key]) => key).filter((key) => /url$/i.test(key));
      return fc.record(Object.fromEntries(fields), {
        requiredKeys: [...new Set<string>([...(schema.required ?? []), ...addresses])],
      });
    }
    default:
      return awkwardValue;
  }
}

function text(schema: Schema): fc.Arbitrary<string> {
  if (schema.format === "date-time") return fc.constantFrom(...AWKWARD_TIMES);
  if (schema.pattern && !schema.format) return fc.stringMatching(new RegExp(schema.pattern));
  const fitting = AWKWARD_TEXT.map((each) => each.slice(0, schema.maxLength));
  return fc.oneof(fc.constantFrom(...fitting), fc.string({ minLength: 1 }));
}
