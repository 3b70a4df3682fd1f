import assert from "node:assert/strict";
import { test } from "node:test";
import { Ajv2020 } from "ajv/dist/2020.js";
import { parseDuration, validateValue, type JsonSchema } from "../../src/index.ts";
import { list, number, object, text } from "../support/catalog.ts";
import { Chance } from "../support/chance.ts";
import { seeds } from "../support/runs.ts";

const LEAVES: JsonSchema[] = [
  {},
  text,
  number,
  { type: "integer", minimum: 1 },
  { type: ["string", "null"], maxLength: 1 },
  { enum: ["a", 1] },
  { pattern: "^a" },
];

function schemaOf(chance: Chance, depth: number): JsonSchema {
  const inner = (): JsonSchema => schemaOf(chance, depth - 1);
  const forms = [
    () => ({ ...list(inner()), minItems: chance.below(2) }),
    () => object({ a: inner(), "b?": inner() }, chance.oneIn(2) ? { additionalProperties: false } : {}),
    () => ({ anyOf: [inner(), inner()] }),
    () => ({ allOf: [object({ a: inner() }), object({ "b?": inner() })] }),
    () => list({ $ref: "#" }),
  ];
  return depth === 0 || chance.oneIn(4) ? chance.pick(LEAVES) : chance.pick(forms)();
}

function valueOf(chance: Chance, depth: number): unknown {
  const inner = (): unknown => valueOf(chance, depth - 1);
  if (depth === 0 || chance.oneIn(3)) return chance.pick(["a", "bc", "😀", 0, 1, 1.5, null, true]);
  return chance.oneIn(3)
    ? chance.some(0, 2, inner)
    : Object.fromEntries(chance.some(1, 2, () => [chance.pick(["a", "a", "b", "c"]), inner()]));
}

test("it agrees with Ajv on generated schemas and values", () => {
  const ajv = new Ajv2020({ strict: false, validateSchema: false });
  const verdicts = new Set<boolean>();
  for (const seed of seeds(60)) {
    const chance = new Chance(seed);
    const schema = schemaOf(chance, 3);
    const accepts = ajv.compile(schema);
    for (const value of chance.some(50, 50, () => valueOf(chance, 3))) {
      verdicts.add(accepts(value));
      assert.equal(validateValue(schema, value).length === 0, accepts(value), JSON.stringify({ schema, value }));
    }
  }
  assert.equal(verdicts.size, 2);
});

test("a problem names its place, and never shows the value", () => {
  const schema = object({ rows: list(object({ id: { type: "integer" }, email: { ...text, format: "email" } })) });
  assert.deepEqual(
    validateValue(schema, {
      rows: [
        { id: 9007199254740993n, email: "żaneta@example.com" },
        { id: NaN, email: "secret" },
      ],
    }),
    [
      { path: "rows.1.id", message: "rows.1.id must be a whole number, but is NaN." },
      { path: "rows.1.email", message: 'rows.1.email must be an email address, such as "name@example.com".' },
    ],
  );
});

test("a pattern that would backtrack for years is answered", () => {
  assert.equal(validateValue({ pattern: "^(a+)+$" }, `${"a".repeat(10_000)}b`).length, 1);
});

test("spans of time", () => {
  assert.deepEqual(["500ms", "1h30m", "1.5d", "2w", "", "10", "10 minutes", "-1h"].map(parseDuration), [
    500,
    5_400_000,
    129_600_000,
    1_209_600_000,
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
});
