import type * as t from "@babel/types";
import type { JsonSchema, SchemaType } from "../catalog/schema.ts";
import { LIMITS } from "../tree/limits.ts";
import { pastLimit, type Reader } from "./reader.ts";
import { adviceFor } from "./unsupported.ts";

const KEYWORDS: Partial<Record<t.Node["type"], JsonSchema>> = {
  TSStringKeyword: { type: "string" },
  TSNumberKeyword: { type: "number" },
  TSBooleanKeyword: { type: "boolean" },
  TSNullKeyword: { type: "null" },
  TSUndefinedKeyword: { "x-undefined": true },
  TSAnyKeyword: {},
  TSUnknownKeyword: {},
  TSObjectKeyword: { type: "object", additionalProperties: {} },
};

export function annotationOf(reader: Reader, owner: { typeAnnotation?: t.Node | null }): JsonSchema | undefined {
  const given = owner.typeAnnotation;
  return given ? readType(reader, given.type === "TSTypeAnnotation" ? given.typeAnnotation : given, 0) : undefined;
}

function readType(reader: Reader, syntax: t.Node, depth: number): JsonSchema {
  if (depth > LIMITS.blockDepth) throw pastLimit("blockDepth", syntax);
  const read = (part: t.Node): JsonSchema => readType(reader, part, depth + 1);
  const keyword = KEYWORDS[syntax.type];
  if (keyword) return { ...keyword };
  switch (syntax.type) {
    case "TSParenthesizedType":
    case "TSTypeAnnotation":
      return read(syntax.typeAnnotation);
    case "TSTypeOperator":
      if (syntax.operator === "readonly") return read(syntax.typeAnnotation);
      break;
    case "TSArrayType":
      return { type: "array", items: read(syntax.elementType) };
    case "TSTupleType":
      return { type: "array", prefixItems: syntax.elementTypes.map(read) };
    case "TSUnionType":
      return unite(syntax.types.map(read));
    case "TSLiteralType": {
      const { literal } = syntax;
      if (literal.type === "UnaryExpression" && literal.argument.type === "NumericLiteral") {
        return { enum: [0 - literal.argument.value] };
      }
      if ("value" in literal && literal.type !== "BigIntLiteral") return { enum: [literal.value] };
      break;
    }
    case "TSTypeLiteral":
      return readMembers(reader, syntax, read);
    case "TSTypeReference": {
      const name = reader.text(syntax.typeName);
      const [first, second] = syntax.typeParameters?.params ?? [];
      if ((name === "Array" || name === "ReadonlyArray") && first) return { type: "array", items: read(first) };
      if (name === "Record" && second) return { type: "object", additionalProperties: read(second) };
      if (!reader.refusedNames.has(name)) reader.unsupported(syntax, adviceFor(syntax, reader));
      return {};
    }
  }
  reader.unsupported(
    syntax,
    "This kind of type is not supported. Use string, number, boolean, null, lists, { field: type }, | or any.",
  );
  return {};
}

function readMembers(reader: Reader, syntax: t.TSTypeLiteral, read: (part: t.Node) => JsonSchema): JsonSchema {
  const fields: [string, JsonSchema][] = [];
  const required: string[] = [];
  let rest: JsonSchema | undefined;
  for (const member of syntax.members) {
    const key = member.type === "TSPropertySignature" ? keyOf(member) : undefined;
    if (member.type === "TSIndexSignature" && member.typeAnnotation) rest = read(member.typeAnnotation);
    else if (member.type === "TSPropertySignature" && key !== undefined) {
      fields.push([key, member.typeAnnotation ? read(member.typeAnnotation) : {}]);
      if (!member.optional) required.push(key);
    } else reader.unsupported(member, "A type lists only fields, as in { name: string }. Remove this member.");
  }
  if (fields.length === 0) return { type: "object", additionalProperties: rest ?? {} };
  return {
    type: "object",
    properties: Object.fromEntries(fields),
    required,
    ...(rest && { additionalProperties: rest }),
  };
}

function unite(given: JsonSchema[]): JsonSchema {
  const members = given.flatMap((member): JsonSchema[] => {
    if (Array.isArray(member.type)) return member.type.map((type) => ({ type }));
    return member.anyOf ?? member.enum?.map((value) => ({ enum: [value] })) ?? [member];
  });
  if (members.length === 1) return members[0]!;
  if (members.every((member) => member.enum)) return { enum: members.flatMap((member) => member.enum!) };
  const bare = members.every((member) => member.type && Object.keys(member).length === 1);
  return bare ? { type: members.map((member) => member.type as SchemaType) } : { anyOf: members };
}

/** A key that is written out, not computed. */
export function keyOf({ key, computed }: { key: t.Node; computed?: boolean | null }): string | undefined {
  if (key.type === "StringLiteral" && (!computed || key.value === "__proto__")) return key.value;
  if (computed) return undefined;
  return key.type === "Identifier" ? key.name : key.type === "NumericLiteral" ? String(key.value) : undefined;
}
