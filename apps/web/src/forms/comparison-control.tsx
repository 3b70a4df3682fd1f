import type { Expression, JsonSchema } from "@heddle/language";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { comparisonInWords } from "@heddle/language/views/comparisons";
import { Button } from "@/ui/button";
import { Select } from "@/ui/select";
import type { ControlProps } from "./form-context";
import { joinPath } from "./schema-traits";
import { ValueField } from "./value-field";

type Row = { operator: string; operand?: Expression };

/** A value on its own means "is". */
function rowsIn(value: Expression | undefined): Row[] {
  if (value?.kind !== "object") return value ? [{ operator: "equals", operand: value }] : [];
  return value.entries.map((entry) => ({ operator: entry.kind === "property" ? entry.key : "", operand: entry.value }));
}

/** Of a filter field that takes a value or comparisons, the comparisons, if rows can show what it holds. */
export function comparisonsIn(shapes: JsonSchema[], value: Expression | undefined): JsonSchema | undefined {
  const shape = shapes.length > 1 ? shapes.find(({ properties }) => properties?.equals) : undefined;
  const offered = Object.keys(shape?.properties ?? {});
  const fits =
    offered.every((operator) => comparisonInWords(operator, false)) &&
    rowsIn(value).every(({ operator }) => offered.includes(operator));
  return fits ? shape : undefined;
}

/** Rows such as "is at least" and a value, all of which must hold. */
export function ComparisonControl({ schema, value, onChange, path, label, id }: ControlProps): ReactNode {
  const operands = schema.properties!;
  const wordsFor = (operator: string): string => comparisonInWords(operator, operands[operator]!.type === "string")!;
  const given = rowsIn(value);
  // A row is not in the value until something is put in it.
  const [drawn, setDrawn] = useState<string[]>([]);
  const isCurrent = given.every(({ operator }) => drawn.includes(operator));
  const operators = isCurrent ? drawn : given.map(({ operator }) => operator);
  const rows = (operators.length > 0 ? operators : ["equals"]).map(
    (operator): Row => given.find((row) => row.operator === operator) ?? { operator },
  );
  const unused = Object.keys(operands).filter((operator) => !rows.some((row) => row.operator === operator));

  function change(next: Row[]): void {
    setDrawn(next.map(({ operator }) => operator));
    const entries = next.flatMap(({ operator: key, operand }) =>
      operand ? [{ kind: "property", key, value: operand } as const] : [],
    );
    if (entries.every(({ key }) => key === "equals")) onChange(entries[0]?.value);
    else onChange({ kind: "object", entries });
  }

  function withOperator({ operator: before, operand }: Row, operator: string): Row {
    const [wasList, isList] = [before, operator].map((name) => operands[name]!.type === "array");
    if (!operand || before === "during" || operator === "during" || (wasList && !isList)) return { operator };
    return { operator, operand: isList && !wasList ? { kind: "array", items: [operand] } : operand };
  }

  return (
    <div role="group" aria-label={label} className="space-y-1.5">
      {rows.map((row, at) => (
        <div key={at} className="space-y-1.5 rounded-lg border bg-subtle p-1.5">
          <Select
            id={at === 0 ? id : undefined}
            aria-label={`How to compare ${label}`}
            value={row.operator}
            options={Object.keys(operands)
              .filter((operator) => operator === row.operator || unused.includes(operator))
              .map((operator) => ({ value: operator, label: wordsFor(operator) }))}
            onChange={(operator) => change(rows.with(at, withOperator(row, operator)))}
          />
          <ValueField
            key={row.operator}
            bare
            required
            label={`${label} ${wordsFor(row.operator)}`}
            path={joinPath(path, row.operator)}
            schema={operands[row.operator]!}
            value={row.operand}
            onChange={(operand) => change(rows.with(at, { ...row, operand }))}
            onRemove={rows.length > 1 ? () => change(rows.toSpliced(at, 1)) : undefined}
          />
        </div>
      ))}
      {given.length === 0 && <p className="text-xs text-warning">This is left out until it has a value.</p>}
      {unused[0] && rows.every(({ operator, operand }) => operand && operator !== "equals") && (
        <Button
          size="sm"
          variant="ghost"
          icon={<Plus className="size-3.5" />}
          aria-label={`Add a comparison to ${label}`}
          onClick={() => change([...rows, { operator: unused.at(-1)! }])}
        >
          Add a comparison
        </Button>
      )}
    </div>
  );
}
