import { followsInput } from "../catalog/schemas-for.ts";
import { printKey, printNumber, quote } from "../print/text.ts";
import { definitionName } from "../types/from-schema.ts";
import { isScalar, type Member, type ObjectType, type Scalar, type Type } from "../types/type.ts";

/** Merged recursive schemas unfold for ever. What lies past these bounds is written as `any`. */
const MOST_DEPTH = 16;
const MOST_PARTS = 20_000;

export function docComment(text: unknown, indent: string): string {
  if (typeof text !== "string" || text.trim() === "") return "";
  const line = text.replace(/\s+/g, " ").trim();
  return `${indent}/** ${(line.length > 300 ? `${line.slice(0, 299)}…` : line).toWellFormed().replaceAll("*/", "*\\/")} */\n`;
}

/** The name of the type parameter that stands for an input. */
export function parameterFor(input: string): string {
  return `Given_${input.replace(/\W/g, "_")}`;
}

/** Writes the checker's own types as TypeScript, so that the two cannot disagree about a schema. */
export class TypeWriter {
  /** The inputs whose literal values shape what has been written since this was last cleared. */
  readonly shapedBy = new Map<string, "schema" | "enum">();
  private readonly aliases = new Map<Type, string>();
  private readonly names = new Set<string>();
  private readonly seen = new Set<Type>();
  private parts = 0;

  /** `fields` replaces the types of an object's own fields; `null` leaves one out. */
  write(type: Type, indent: string, fields?: ReadonlyMap<string, string | null>): string {
    this.parts = 0;
    return type.kind === "object" && fields
      ? this.writeObject(type, indent, 0, fields)
      : this.reference(type, indent, 0);
  }

  /** The declarations of all the names that have been used. */
  declarations(): string {
    let text = "";
    // Writing one can add others, which the iterator then reaches too.
    for (const [type, name] of this.aliases) {
      this.parts = 0;
      text += `export type ${name} = ${this.inline(type, "", 0)};\n`;
    }
    return text;
  }

  alias(wanted: string): string {
    const stem = `$${wanted.replace(/[^\w]/g, "_")}`;
    const name = this.names.has(stem) ? `${stem}$${this.names.size}` : stem;
    this.names.add(name);
    return name;
  }

  private reference(type: Type, indent: string, depth: number): string {
    const schema = "schema" in type ? type.schema : undefined;
    const [schemaFrom, enumFrom] = [schema?.["x-schema-from"], schema?.["x-enum-from"]];
    if (schemaFrom ?? enumFrom) this.shapedBy.set((schemaFrom ?? enumFrom)!, schemaFrom ? "schema" : "enum");
    if (schemaFrom) return `FromSchema<${parameterFor(schemaFrom)}>`;
    if (enumFrom) return parameterFor(enumFrom);
    if (depth > MOST_DEPTH || ++this.parts > MOST_PARTS) return "any";
    const worthNaming =
      type.kind === "object" ||
      type.kind === "array" ||
      type.kind === "union" ||
      (isScalar(type) && (type.values?.length ?? 0) > 3);
    const name = definitionName(type);
    if (
      worthNaming &&
      !this.aliases.has(type) &&
      (name !== undefined || (type.kind === "object" && this.seen.has(type) && !followsInput(schema)))
    ) {
      this.aliases.set(type, this.alias(name ?? "Part"));
    }
    this.seen.add(type);
    return this.aliases.get(type) ?? this.inline(type, indent, depth);
  }

  private inline(type: Type, indent: string, depth: number): string {
    if (type.kind === "union") return this.writeUnion(type.members, indent, depth);
    if (isScalar(type)) return writeScalar(type);
    if (type.kind === "object") return this.writeObject(type, indent, depth);
    if (type.kind !== "array") return type.kind;
    if (type.elements) return `[${type.elements.map((item) => this.reference(item, indent, depth + 1)).join(", ")}]`;
    return `Array<${this.reference(type.item(), indent, depth + 1)}>`;
  }

  /** Each object says which of the others' fields it lacks, so that reading one gives `undefined`, as in the checker. */
  private writeUnion(members: Member[], indent: string, depth: number): string {
    const keys = [...new Set(members.flatMap((member) => (member.kind === "object" ? [...member.fields.keys()] : [])))];
    const written = members.map((member) => {
      const absent = member.kind === "object" && !member.rest ? keys.filter((key) => !member.fields.has(key)) : [];
      const text = this.reference(member, indent, depth + 1);
      return absent.length > 0 ? `(${text} & Absent<${absent.map(quote).join(" | ")}>)` : text;
    });
    return [...new Set(written)].join(" | ") || "never";
  }

  private writeObject(
    object: ObjectType,
    indent: string,
    depth: number,
    replaced?: ReadonlyMap<string, string | null>,
  ): string {
    const inner = `${indent}  `;
    let lines = "";
    for (const [key, field] of object.fields) {
      const type = replaced?.has(key) ? replaced.get(key) : this.reference(field.type(), inner, depth + 1);
      if (type)
        lines += `${docComment(object.schema?.properties?.[key]?.description, inner)}${inner}${printKey(key)}${field.optional ? "?" : ""}: ${type};\n`;
    }
    // TypeScript wants the listed fields to fit the index signature too.
    if (object.rest)
      lines += `${inner}[key: string]: ${object.fields.size > 0 ? "any" : this.reference(object.rest(), inner, depth + 1)};\n`;
    return lines === "" ? "NoFields" : `{\n${lines}${indent}}`;
  }
}

function writeScalar({ kind, values, schema }: Scalar): string {
  const write = (value: unknown): string =>
    typeof value === "string" ? quote(value) : typeof value === "number" ? printNumber(value) : String(value);
  if (values) return values.map(write).join(" | ");
  const offered =
    kind === "string" && Array.isArray(schema?.examples)
      ? schema.examples.filter((value) => typeof value === "string")
      : [];
  return offered.length > 1 ? [...offered.map(write), "(string & {})"].join(" | ") : kind;
}
