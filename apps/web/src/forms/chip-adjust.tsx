import { type ReactNode, useState } from "react";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { Select } from "@/ui/select";
import { type Adjustment, OPERATORS } from "./chip-formats";

const WAYS = {
  time: [
    { value: "+", label: "Later by" },
    { value: "-", label: "Earlier by" },
  ],
  number: OPERATORS.map((value, at) => ({ value, label: ["Plus", "Minus", "Times", "Divided by"][at]! })),
} as const;

const UNITS = [
  { value: "m", label: "minutes" },
  { value: "h", label: "hours" },
  { value: "d", label: "days" },
  { value: "w", label: "weeks" },
  { value: "mo", label: "months" },
];

type Props = { kind: "time" | "number"; value?: Adjustment; onChange(value: Adjustment | undefined): void };
type Typed = { operator: Adjustment["operator"] | ""; amount: string; unit?: string };

/** Moves a time, or does a sum with a number. Until there is an amount, the data stays as it is. */
export function ChipAdjust({ kind, value, onChange }: Props): ReactNode {
  const [typed, setTyped] = useState<Typed>({
    operator: value?.operator ?? "",
    amount: String(value?.amount ?? ""),
    unit: kind === "time" ? (value?.unit ?? "d") : undefined,
  });

  function change(part: Partial<Typed>): void {
    const next = { ...typed, ...part };
    const amount = Number(next.amount);
    setTyped(next);
    onChange(next.operator && amount > 0 ? { operator: next.operator, amount, unit: next.unit } : undefined);
  }

  return (
    <div className="flex items-end gap-1.5">
      <Field label="Change it" className="flex-1">
        <Select<Typed["operator"]>
          value={typed.operator}
          options={[{ value: "", label: "No change" }, ...WAYS[kind]]}
          onChange={(operator) => change({ operator })}
        />
      </Field>
      {typed.operator && (
        <Input
          aria-label="Amount"
          inputMode="decimal"
          maxLength={15}
          value={typed.amount}
          onChange={({ target }) => /^\d*\.?\d*$/.test(target.value) && change({ amount: target.value })}
          className={typed.unit ? "w-16" : "w-28"}
        />
      )}
      {typed.operator && typed.unit && (
        <Select
          aria-label="Unit"
          value={typed.unit}
          options={UNITS}
          onChange={(unit) => change({ unit })}
          className="w-24"
        />
      )}
    </div>
  );
}
