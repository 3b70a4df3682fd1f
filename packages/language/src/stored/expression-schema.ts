import { z } from "zod";
import type { JsonSchema } from "../catalog/schema.ts";
import { isSandboxCode } from "../parse/code-uses.ts";
import type { Expression, ObjectExpression } from "../tree/expression.ts";
import { isIdentifier } from "../tree/identifiers.ts";

export const identifier = z
  .string()
  .refine(isIdentifier, 'Use one word of letters and digits that is not a keyword, such as "newUser".');

const typeName = z.enum(["string", "number", "integer", "boolean", "null", "array", "object"]);

/** The part of JSON Schema that an annotation can spell. */
export const annotation: z.ZodType<JsonSchema> = z.lazy(() =>
  z.strictObject({
    type: z.union([typeName, z.array(typeName)]).optional(),
    enum: z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])).optional(),
    anyOf: z.array(annotation).optional(),
    items: annotation.optional(),
    prefixItems: z.array(annotation).optional(),
    properties: z.record(z.string(), annotation).optional(),
    required: z.array(z.string()).optional(),
    additionalProperties: z.union([z.boolean(), annotation]).optional(),
    "x-undefined": z.literal(true).optional(),
  }),
);

export function variant<const Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) {
  return z.strictObject({ kind: z.literal(kind), ...shape });
}

const flag = z.literal(true).optional();
const value: z.ZodType<Expression> = z.lazy(() => z.discriminatedUnion("kind", values));
const spread = variant("spread", { value });
const code = variant("code", {
  source: z.string().refine(isSandboxCode, "The code must be one function, such as async (input) => { … }."),
});

const arrow = variant("arrow", {
  params: z
    .array(z.union([identifier, z.array(identifier)]))
    .refine(
      (params) => new Set(params.flat()).size === params.flat().length,
      "Each parameter needs a name of its own.",
    ),
  types: z.array(annotation.nullable()).optional(),
  body: value,
});

function objectOf(fieldValue: z.ZodType<Expression>) {
  const entry = z.discriminatedUnion("kind", [
    variant("property", { key: z.string(), value: fieldValue }),
    variant("computed", { key: value, value }),
    spread,
  ]);
  return variant("object", { entries: z.array(entry) });
}

// The parser reads a call of one of these as something else.
const isPlainCall = ({ callee }: { callee: Expression }): boolean =>
  callee.kind !== "name" || !["named", "raw", "literal", "each", "parallel"].includes(callee.name);

const isSoundComparison = ({ operator, right }: { operator: string; right: Expression }): boolean =>
  (operator !== "==" && operator !== "!=") || (right.kind === "literal" && right.value === null);

const values = [
  variant("literal", { value: z.union([z.string(), z.number(), z.boolean(), z.null()]) }),
  variant("undefined", {}),
  variant("bigInteger", { digits: z.string().regex(/^-?[1-9]\d{0,300}$/) }),
  variant("name", { name: identifier }),
  variant("template", {
    parts: z
      .array(z.union([z.string().min(1), value]))
      .refine(
        (parts) => parts.every((part, at) => typeof part !== "string" || typeof parts[at + 1] !== "string"),
        "Join adjacent texts into one.",
      ),
  }),
  variant("array", {
    items: z.array(z.lazy((): z.ZodType<never> => z.discriminatedUnion("kind", [...values, spread]) as never)),
  }),
  objectOf(value),
  variant("member", { object: value, property: z.string(), optional: flag }),
  variant("index", { object: value, index: value, optional: flag }),
  variant("call", {
    callee: value,
    args: z.array(z.lazy((): z.ZodType<never> => z.discriminatedUnion("kind", [...values, spread, arrow]) as never)),
  }).refine(isPlainCall, "Use the kinds named, raw and verbatim, and the nodes each and parallel, instead of calls."),
  variant("unary", { operator: z.enum(["!", "-", "+", "typeof"]), operand: value }),
  variant("binary", {
    operator: z.enum(["+", "-", "*", "/", "%", "**", "===", "!==", "==", "!=", "<", "<=", ">", ">=", "&&", "||", "??"]),
    left: value,
    right: value,
  }).refine(isSoundComparison, "== and != compare only with null. Use === or !==."),
  variant("conditional", { test: value, whenTrue: value, whenFalse: value }),
  variant("named", { name: z.string(), id: z.string().optional() }),
  variant("raw", { value }),
  variant("verbatim", { text: z.string() }),
] as const;

/** Any expression but sandboxed code, which only a step's input can hold. */
export const expression = value;
export const plainObject: z.ZodType<ObjectExpression> = objectOf(value);
export const inputValue: z.ZodType<Expression> = z.discriminatedUnion("kind", [...values, code]);
export const stepInput: z.ZodType<ObjectExpression> = objectOf(inputValue);
