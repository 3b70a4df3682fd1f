import type { JsonSchema } from "../catalog/schema.ts";
import { fieldType } from "./parts.ts";
import { isScalar, membersOf, type Member, type ObjectType, type Scalar, type Type } from "./type.ts";

/** Values built from values can double in size with each statement. Parts past this many become `any`. */
const MOST_PARTS = 5000;

/** A schema that is its own root. `undefined` shows only as a field that is not required. */
export function schemaOfType(whole: Type): JsonSchema {
  const definitions = new Set<Record<string, JsonSchema>>();
  let parts = 0;

  function convert(type: Type): JsonSchema {
    if (++parts > MOST_PARTS) return {};
    const members = membersOf(type).filter((member) => member.kind !== "undefined");
    const scalars = Map.groupBy(members.filter(isScalar), (member) => member.kind);
    const others = members.filter((member) => !isScalar(member) && member.kind !== "null");
    const options = [...Array.from(scalars.values(), convertScalars), ...others.map(convertMember)];
    const nullable = members.some((member) => member.kind === "null");
    const [only] = options;
    if (!only) return nullable ? { type: "null" } : {};
    if (options.length > 1) return { anyOf: nullable ? [...options, { type: "null" }] : options };
    return nullable && typeof only.type === "string" ? { ...only, type: [only.type, "null"] } : only;
  }

  function convertMember(member: Member): JsonSchema {
    if (member.kind !== "array" && member.kind !== "object") return member.kind === "any" ? (member.schema ?? {}) : {};
    if (member.root?.$defs) definitions.add(member.root.$defs);
    if (member.schema && !member.known) return { ...member.schema, type: member.kind };
    return member.kind === "array" ? { type: "array", items: convert(member.item()) } : convertObject(member);
  }

  function convertObject(object: ObjectType): JsonSchema {
    const fields = Array.from(object.fields, ([key, field]) => [key, fieldType(object, key, field)] as const);
    const properties = fields.map(([key, type]) => [
      key,
      (!object.known?.has(key) && object.schema?.properties?.[key]) || convert(type),
    ]);
    return {
      ...object.schema,
      type: "object",
      properties: Object.fromEntries(properties),
      required: fields
        .filter(([, type]) => membersOf(type).every(({ kind }) => kind !== "undefined"))
        .map(([key]) => key),
      ...(object.rest && { additionalProperties: convert(object.rest()) }),
    };
  }

  const schema = convert(whole);
  const all = [...definitions];
  return all.length === 0 ? schema : { ...schema, $defs: all.length === 1 ? all[0] : Object.assign({}, ...all) };
}

function convertScalars(scalars: Scalar[]): JsonSchema {
  const described = scalars.find(({ schema }) => schema?.contentMediaType) ?? scalars.find(({ schema }) => schema);
  const { enum: _enum, const: _const, ...schema } = described?.schema ?? {};
  const { kind } = scalars[0]!;
  const whole = kind === "number" && scalars.every((scalar) => [scalar.schema?.type].flat().includes("integer"));
  const listed = kind !== "boolean" && scalars.every(({ values, written }) => values && written !== "widened");
  return {
    ...schema,
    type: whole ? "integer" : kind,
    ...(listed && { enum: [...new Set(scalars.flatMap(({ values }) => values!))] }),
  };
}
