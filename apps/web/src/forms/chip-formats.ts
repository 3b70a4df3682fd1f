import { type Expression, type JsonSchema, sameData } from "@heddle/language";
import { binary, literal, member, method, name } from "./expressions";
import { labelOf, shapesOf, typeOfSchema, type ValueType } from "./schema-traits";
import { dayOf, localZone, timeKindOf } from "./times";

export type Format = { label: string; apply(value: Expression): Expression };

const library =
  (path: string, ...rest: (string | number)[]) =>
  (value: Expression): Expression => {
    const [group, entry] = path.split(".");
    return method(name(group!), entry!, value, ...rest.map(literal));
  };

const joinedWith =
  (separator: string) =>
  (list: Expression): Expression =>
    method(list, "join", literal(separator));

export const asJson = library("JSON.stringify");

export const AS_DAY: Format = { label: "As 2027-03-04", apply: dayOf };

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
      AS_DAY,
      { label: "As 4 Mar, 09:30", apply: library("dates.format", "d MMM, HH:mm", localZone()) },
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
  if (timeKindOf(schema)) return formats.time;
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

export const OPERATORS = ["+", "-", "*", "/"] as const;

/** With a unit it moves a time, and without one it is a sum. */
export type Adjustment = { operator: (typeof OPERATORS)[number]; amount: number; unit?: string };

/** A chip as its menu sees it: some data, what stands in when that is missing, a change to it, and how it is shown. */
export type ChipParts = { data: Expression; fallback?: Expression; adjustment?: Adjustment; format?: Format };

export function takeApart(chip: Expression, schemaOf: (e: Expression) => JsonSchema): ChipParts {
  function split(e: Expression): ChipParts {
    const [value, adjustment] = adjustmentIn(e) ?? [e];
    const hasFallback = value.kind === "binary" && value.operator === "??";
    return hasFallback ? { data: value.left, fallback: value.right, adjustment } : { data: value, adjustment };
  }
  for (const inner of subjectsOf(chip)) {
    const format = formatsFor(schemaOf(inner)).find(({ apply }) => sameData(apply(inner), chip));
    if (format) return { ...split(inner), format };
  }
  return split(chip);
}

export function putTogether({ data, fallback, adjustment, format }: ChipParts): Expression {
  const value = fallback ? binary(data, "??", fallback) : data;
  const adjusted = adjustment ? adjust(value, adjustment) : value;
  return format ? format.apply(adjusted) : adjusted;
}

function adjust(value: Expression, { operator, amount, unit }: Adjustment): Expression {
  if (!unit) return binary(value, operator, literal(amount));
  return library("dates.add", `${operator === "-" ? "-" : ""}${amount}${unit}`, localZone())(value);
}

/** The value and its adjustment, if putting those together gives this very expression. */
function adjustmentIn(e: Expression): [Expression, Adjustment] | undefined {
  const [value, operand] = e.kind === "binary" ? [e.left, e.right] : e.kind === "call" ? e.args : [];
  if (!value || value.kind === "spread" || operand?.kind !== "literal") return undefined;
  const [, amount, unit] = /^-?([\d.]+)(mo|[mhdw])?$/.exec(String(operand.value)) ?? [];
  const found = OPERATORS.map((operator) => ({ operator, amount: Number(amount), unit })).find((adjustment) =>
    sameData(adjust(value, adjustment), e),
  );
  return found && [value, found];
}

function subjectsOf(e: Expression): Expression[] {
  if (e.kind === "conditional") return [e.test];
  if (e.kind !== "call") return [];
  const receiver = e.callee.kind === "member" ? [e.callee.object, ...subjectsOf(e.callee.object)] : [];
  return [...e.args.slice(0, 1).filter((argument) => argument.kind !== "spread"), ...receiver];
}
