import { type Expression, type JsonSchema, sameData } from "@heddle/language";
import { literal, member, method, name } from "./expressions";
import { labelOf, shapesOf, typeOfSchema, type ValueType } from "./schema-traits";

export type Format = { label: string; apply(value: Expression): Expression };

const library =
  (path: string, ...rest: (string | number)[]) =>
  (value: Expression): Expression => {
    const [group, entry] = path.split(".");
    return method(name(group!), entry!, value, ...rest.map(literal));
  };

const localZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

export const joinedWith =
  (separator: string) =>
  (list: Expression): Expression =>
    method(list, "join", literal(separator));

export const asJson = library("JSON.stringify");

function formatsByType(): Record<ValueType | "time", Format[]> {
  return {
    text: [
      { label: "In lower case", apply: (value) => method(value, "toLowerCase") },
      { label: "In capitals", apply: (value) => method(value, "toUpperCase") },
      { label: "Without spaces around it", apply: (value) => method(value, "trim") },
      { label: "As a number", apply: (value) => ({ kind: "call", callee: name("Number"), args: [value] }) },
    ],
    time: [
      { label: "As 4 March 2027", apply: library("dates.format", "d MMMM yyyy", localZone()) },
      { label: "As 2027-03-04", apply: library("dates.day", localZone()) },
      { label: "As 4 Mar, 09:30", apply: library("dates.format", "d MMM, HH:mm", localZone()) },
      { label: "A day later", apply: library("dates.add", "1d") },
      { label: "A week later", apply: library("dates.add", "7d") },
      { label: "A day earlier", apply: library("dates.add", "-1d") },
      { label: "A week earlier", apply: library("dates.add", "-7d") },
    ],
    number: [
      { label: "With thousands marked", apply: library("numbers.format") },
      { label: "Rounded", apply: library("Math.round") },
      { label: "In dollars", apply: library("numbers.currency", "USD") },
      { label: "In euros", apply: library("numbers.currency", "EUR") },
      { label: "In pounds", apply: library("numbers.currency", "GBP") },
      { label: "As a percentage", apply: library("numbers.percent") },
    ],
    list: [
      { label: "With commas between", apply: joinedWith(", ") },
      { label: "One to a line", apply: joinedWith("\n") },
    ],
    boolean: [
      {
        label: "As Yes or No",
        apply: (test) => ({ kind: "conditional", test, whenTrue: literal("Yes"), whenFalse: literal("No") }),
      },
    ],
    object: [{ label: "As JSON", apply: asJson }],
    any: [{ label: "As JSON", apply: asJson }],
  };
}

/** The ways in which a value of this schema can be shown. */
export function formatsFor(schema: JsonSchema): Format[] {
  const formats = formatsByType();
  const type = typeOfSchema(schema);
  const [shape] = shapesOf(schema, schema);
  if (type === "text" && shape?.format?.startsWith("date")) return formats.time;
  const fields = shape?.items && shapesOf(shape.items, schema)[0]?.properties;
  if (!fields) return formats[type];
  const columns = Object.entries(fields).filter(([, field]) =>
    ["text", "number"].includes(typeOfSchema(field, schema)),
  );
  const listed = columns.slice(0, 60).flatMap(([key, field]) => {
    const pluck = (list: Expression): Expression =>
      method(list, "map", { kind: "arrow", params: ["row"], body: member(name("row"), key) });
    return formats.list.map((format) => ({
      label: `Each ${labelOf(key, field).toLowerCase()}, ${format.label.toLowerCase()}`,
      apply: (list: Expression) => format.apply(pluck(list)),
    }));
  });
  return [...listed, ...formats.object];
}

/** A chip as its menu sees it: some data, what stands in when that is missing, and how it is shown. */
export type ChipParts = { data: Expression; fallback?: Expression; format?: Format };

export function takeApart(chip: Expression, schemaOf: (e: Expression) => JsonSchema): ChipParts {
  const split = (e: Expression): ChipParts =>
    e.kind === "binary" && e.operator === "??" ? { data: e.left, fallback: e.right } : { data: e };
  for (const inner of subjectsOf(chip)) {
    const format = formatsFor(schemaOf(inner)).find(({ apply }) => sameData(apply(inner), chip));
    if (format) return { ...split(inner), format };
  }
  return split(chip);
}

export function putTogether({ data, fallback, format }: ChipParts): Expression {
  const value: Expression = fallback ? { kind: "binary", operator: "??", left: data, right: fallback } : data;
  return format ? format.apply(value) : value;
}

function subjectsOf(e: Expression): Expression[] {
  if (e.kind === "conditional") return [e.test];
  if (e.kind !== "call") return [];
  const receiver = e.callee.kind === "member" ? [e.callee.object, ...subjectsOf(e.callee.object)] : [];
  return [...e.args.slice(0, 1).filter((argument) => argument.kind !== "spread"), ...receiver];
}
