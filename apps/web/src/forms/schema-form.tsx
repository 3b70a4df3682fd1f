import {
  constantValue,
  isJsonObject,
  type Json,
  type JsonObject,
  type JsonSchema,
  resolveSchema,
  toExpression,
} from "@heddle/language";
import { type ReactNode, useMemo } from "react";
import { FormContext, type FormSettings } from "./form-context";
import { ObjectControl } from "./object-control";
import { ValueField } from "./value-field";

type Props<Value> = {
  schema: JsonSchema;
  value: Value | undefined;
  onChange(value: Value): void;
  /** By dotted path. */
  errors?: Record<string, string>;
  /** For a schema that is not an object with listed fields. */
  label?: string;
};

/** A form for plain values. */
export function SchemaForm<Value extends Json = JsonObject>({
  schema,
  value,
  onChange,
  errors,
  label = "Value",
}: Props<Value>): ReactNode {
  const settings = useMemo(
    (): FormSettings => ({
      root: schema,
      problems: Object.entries(errors ?? {}).map(([input, message]) => ({ severity: "error", input, message })),
    }),
    [schema, errors],
  );
  const flat = resolveSchema(schema, schema);
  const isFields = flat.properties !== undefined && (value === undefined || isJsonObject(value));
  const Form = isFields ? ObjectControl : ValueField;
  return (
    <FormContext value={settings}>
      <Form
        schema={flat}
        value={value === undefined ? undefined : toExpression(value)}
        onChange={(next) => onChange((constantValue(next) ?? (isFields ? {} : null)) as Value)}
        path=""
        label={label}
        required
      />
    </FormContext>
  );
}
