import type { Catalog, Schemas, StepEntry, TriggerEntry } from "../catalog/catalog.ts";
import { rootedSchemas } from "../catalog/schemas-for.ts";
import { SDK_NAMES } from "../print/imports.ts";
import { printKey, quote } from "../print/text.ts";
import { isIdentifier } from "../tree/identifiers.ts";
import { typeOfInput, typeOfSchema } from "../types/from-schema.ts";
import { membersOf, type Type } from "../types/type.ts";
import { PRELUDE } from "./prelude.ts";
import { docComment, parameterFor, TypeWriter } from "./type-writer.ts";

type Entry = StepEntry | TriggerEntry;
type Signature = { parameters: string[]; input: string; output: string };
type Output = { catalog: Catalog; writer: TypeWriter; tables: string[] };

/** A module of declarations that lets an editor and `tsc` see a tenant's own steps, objects, fields and picklists. */
export function generateSdk(catalog: Catalog): string {
  const output: Output = { catalog, writer: new TypeWriter(), tables: [] };
  const triggers = catalog.apps.flatMap((app) => app.triggers);
  const apps = catalog.apps.filter(
    ({ name, steps }) => steps.length > 0 && isIdentifier(name) && !SDK_NAMES.includes(name),
  );
  const stepNames = apps.flatMap((app) => app.steps.map(({ name }) => `\n  | ${quote(name)}`));
  return [
    PRELUDE,
    `export type StepName =${stepNames.join("") || " never"};\n`,
    `export declare const triggers: ${writeMembers(output, triggers, 0, "")};\n`,
    ...apps.map(
      (app) =>
        `${docComment(app.description, "")}export declare const ${app.name}: ${writeMembers(output, app.steps, 1, "")};\n`,
    ),
    ...output.tables,
    output.writer.declarations(),
  ].join("\n");
}

/** An object of methods, nested as the entries' dotted names are from their part `from` on. */
function writeMembers(output: Output, entries: Entry[], from: number, indent: string): string {
  const inner = `${indent}  `;
  let text = "";
  for (const [key, group] of Map.groupBy(entries, ({ name }) => name.split(".")[from] ?? "")) {
    const method = group.find(({ name }) => name.split(".").length <= from + 1);
    text += method
      ? `${docComment(method.description || method.title, inner)}${inner}${printKey(key)}: ${writeFunction(output, method, inner)};\n`
      : `${inner}${printKey(key)}: ${writeMembers(output, group, from + 1, inner)};\n`;
  }
  return `{\n${text}${indent}}`;
}

function writeFunction(output: Output, entry: Entry, indent: string): string {
  const {
    parameters,
    input,
    output: result,
  } = entry.variants ? variantSignature(output, entry, indent) : plainSignature(output, entry, indent);
  const general = typeOfInput(rootedSchemas(output.catalog, entry, entry).input);
  const optional = general.kind === "object" && [...general.fields.values()].every((field) => field.optional);
  const head = `${parameters.length > 0 ? `<${parameters.join(", ")}>` : ""}(input${optional ? "?" : ""}: ${input}`;
  return "delivery" in entry
    ? `${head}, options?: TriggerOptions) => Trigger<${result}>`
    : `${head}, options?: StepOptions) => Promise<${result}>`;
}

function plainSignature({ catalog, writer }: Output, entry: Entry, indent: string): Signature {
  const schemas = rootedSchemas(catalog, entry, entry);
  writer.shapedBy.clear();
  const result = writer.write(typeOfSchema(schemas.output), indent);
  const parameters: string[] = [];
  const fields = new Map<string, string>();
  for (const [key, role] of writer.shapedBy) {
    const name = parameterFor(key);
    parameters.push(role === "schema" ? `const ${name} extends object = {}` : `const ${name} extends string = string`);
    fields.set(key, role === "schema" ? name : `readonly ${name}[]`);
  }
  for (const [key, schema] of Object.entries(schemas.input.properties ?? {})) {
    if (schema?.format !== "code") continue;
    parameters.push("Input = any");
    fields.set("input", "Input").set(key, "(input: NoInfer<Input>) => unknown");
  }
  return { parameters, input: writer.write(typeOfInput(schemas.input), indent, fields), output: result };
}

/** The schemas are looked up in a table, by the literal that one input is given. */
function variantSignature({ catalog, writer, tables }: Output, entry: Entry, indent: string): Signature {
  const { by, cases } = entry.variants!;
  const row = (given: Schemas): string => {
    const { input, output } = rootedSchemas(catalog, entry, given);
    const inputText = writer.write(typeOfInput(input), "    ", new Map([[by, null]]));
    return `{\n    input: ${inputText};\n    output: ${writer.write(typeOfSchema(output), "    ")};\n  }`;
  };
  const [table, chosen] = [writer.alias(`${entry.name}.cases`), writer.alias(entry.name)];
  const rows = Object.entries(cases).map(([key, schemas]) => `  ${printKey(key)}: ${row(schemas)};\n`);
  tables.push(
    `type ${table} = {\n${rows.join("")}};\ntype ${chosen}<Key> = Key extends keyof ${table} ? ${table}[Key] : ${row(entry)};\n`,
  );
  const [general] = membersOf(typeOfInput(rootedSchemas(catalog, entry, entry).input));
  const field = general?.kind === "object" ? general.fields.get(by) : undefined;
  const keys = writer.write(field?.type() ?? ({ kind: "string" } satisfies Type), indent);
  return {
    parameters: [`Key extends ${keys === "string" ? `keyof ${table} | (string & {})` : keys}`],
    input: `{ ${printKey(by)}${field?.optional ? "?" : ""}: Key } & NoInfer<${chosen}<Key>["input"]>`,
    output: `${chosen}<Key>["output"]`,
  };
}
