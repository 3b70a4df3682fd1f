import type { ReactNode } from "react";
import { Field } from "@/ui/field";
import { Input, Textarea } from "@/ui/input";
import { Select } from "@/ui/select";
import { Checkbox } from "@/ui/toggles";
import { type DeskField, FIELD_TYPES } from "./shapes";

type Props = { field: DeskField; onChange(field: DeskField): void; actions?: ReactNode };

export function FieldEditor({ field, onChange, actions }: Props): ReactNode {
  return (
    <div className="grid grid-cols-[1fr_10rem] gap-3">
      <Field label="Label">
        <Input required value={field.label} onChange={(event) => onChange({ ...field, label: event.target.value })} />
      </Field>
      <Field label="Type">
        <Select value={field.type} options={FIELD_TYPES} onChange={(type) => onChange({ ...field, type })} />
      </Field>
      {field.type === "choice" && (
        <Field label="Choices" hint="One on each line." className="col-span-full">
          <Textarea
            required
            value={field.options.join("\n")}
            onChange={(event) => onChange({ ...field, options: event.target.value.split("\n") })}
          />
        </Field>
      )}
      <Checkbox
        label="Required"
        className="self-center"
        checked={field.required}
        onChange={(required) => onChange({ ...field, required })}
      />
      <div className="flex justify-end">{actions}</div>
    </div>
  );
}
