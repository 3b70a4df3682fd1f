import { constantValue, describeExpression, type Expression, printExpression } from "@heddle/language";
import { capitalize } from "@heddle/language/views/words";
import { type ReactNode, useState } from "react";
import { Button } from "@/ui/button";
import { Field } from "@/ui/field";
import { Input, Textarea } from "@/ui/input";
import { Select } from "@/ui/select";
import { ChipAdjust } from "./chip-adjust";
import { AS_DAY, type ChipParts, formatsFor, putTogether, takeApart } from "./chip-formats";
import { literal } from "./expressions";
import type { DataScope } from "./form-context";
import { loadParser } from "./load-parser";
import { numberOrText } from "./plain-controls";
import { canBeEmpty, typeOfSchema } from "./schema-traits";
import { timeKindOf } from "./times";

type Props = {
  chip: Expression;
  scope: DataScope;
  onChange(chip: Expression): void;
  onReplace(): void;
  onRemove(): void;
};

export function ChipMenu({ chip, scope, onChange, onReplace, onRemove }: Props): ReactNode {
  const [asFormula, setAsFormula] = useState(false);
  const parts = takeApart(chip, scope.schemaOf);
  const schema = scope.schemaOf(parts.data);
  const type = typeOfSchema(schema);
  const formats = formatsFor(schema);
  const time = timeKindOf(schema);
  const change = (next: Partial<ChipParts>): void => onChange(putTogether({ ...parts, ...next }));
  const mayBeMissing = type === "any" || (["text", "number"].includes(type) && canBeEmpty(schema, schema));
  const takesFallback = parts.fallback ? constantValue(parts.fallback) !== undefined : mayBeMissing;
  // Moving a day gives a moment, which is made a day again.
  const adjust = (adjustment: ChipParts["adjustment"]): void =>
    change({ adjustment, format: parts.format ?? (adjustment && time === "date" ? AS_DAY : undefined) });

  return (
    <div className="space-y-3 p-3">
      <p className="line-clamp-4 font-medium wrap-anywhere">{capitalize(describeExpression(chip))}</p>
      {asFormula ? (
        <Formula chip={chip} onChange={onChange} />
      ) : (
        <>
          {(time || type === "number") && (
            <ChipAdjust kind={time ? "time" : "number"} value={parts.adjustment} onChange={adjust} />
          )}
          <Field label="Show it">
            <Select
              value={parts.format?.label ?? "As it is"}
              options={["As it is", ...formats.map(({ label }) => label)].map((label) => ({ value: label, label }))}
              onChange={(label) => change({ format: formats.find((format) => format.label === label) })}
            />
          </Field>
          {takesFallback && (
            <Field label="If it is missing, use">
              <Input
                defaultValue={String(constantValue(parts.fallback) ?? "")}
                onChange={({ target: { value } }) =>
                  change({ fallback: type === "number" ? numberOrText(value) : value ? literal(value) : undefined })
                }
              />
            </Field>
          )}
        </>
      )}
      <div className="flex gap-1">
        <Button size="sm" onClick={onReplace}>
          Other data…
        </Button>
        <Button size="sm" variant="ghost" aria-pressed={asFormula} onClick={() => setAsFormula(!asFormula)}>
          Formula
        </Button>
        <Button size="sm" variant="ghost" className="ml-auto" onClick={onRemove}>
          Remove
        </Button>
      </div>
    </div>
  );
}

function Formula({ chip, onChange }: Pick<Props, "chip" | "onChange">): ReactNode {
  const [error, setError] = useState<string>();
  async function read(text: string): Promise<void> {
    const { expression, diagnostics } = (await loadParser()).parseExpression(text);
    if (expression?.kind === "code") return setError("Not kept yet. A function belongs in a code step.");
    setError(expression ? undefined : `Not kept yet. ${diagnostics[0]?.message ?? ""}`);
    if (expression) onChange(expression);
  }
  return (
    <Field label="Formula" error={error} hint="Written as in the Code tab.">
      <Textarea
        autoFocus
        spellCheck={false}
        defaultValue={printExpression(chip)}
        onChange={({ target }) => read(target.value)}
        className="font-mono text-xs"
      />
    </Field>
  );
}
