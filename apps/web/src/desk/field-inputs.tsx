import type { ReactNode } from "react";
import { Field } from "@/ui/field";
import { Input, Textarea } from "@/ui/input";
import { Select } from "@/ui/select";
import { Checkbox } from "@/ui/toggles";
import type { DeskField, FieldValues } from "./shapes";

type Props = { fields: DeskField[]; values: FieldValues; onChange(values: FieldValues): void };

export function FieldInputs({ fields, values, onChange }: Props): ReactNode {
  return fields.map(({ key, label, type, required, options }) => {
    const value = values[key];
    const set = (next: FieldValues[string]): void => onChange({ ...values, [key]: next === "" ? null : next });
    if (type === "boolean")
      return <Checkbox key={key} label={label} checked={value === true} onChange={set} className="col-span-full" />;
    const common = { required, value: String(value ?? "") };
    return (
      <Field key={key} label={label} aside={required && <span className="text-xs text-faint">Required</span>}>
        {type === "choice" ? (
          <Select
            {...common}
            onChange={set}
            options={["", ...options].map((option) => ({ value: option, label: option || "Not set" }))}
          />
        ) : type === "longText" ? (
          <Textarea {...common} onChange={(event) => set(event.target.value)} />
        ) : type === "number" ? (
          <Input
            type="number"
            step="any"
            required={required}
            defaultValue={common.value}
            onChange={({ target }) => set(target.value && target.valueAsNumber)}
          />
        ) : (
          <Input {...common} type={type} onChange={(event) => set(event.target.value)} />
        )}
      </Field>
    );
  });
}
