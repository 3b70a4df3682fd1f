import {
  type JsonSchema,
  type ObjectExpression,
  resolveSchema,
  type StepNode,
  type StepOptions,
  toExpression,
} from "@heddle/language";
import type { ReactNode } from "react";
import { literal, textOf } from "@/forms/expressions";
import { FormField } from "@/forms/form-field";
import { ObjectControl } from "@/forms/object-control";
import { DurationControl } from "@/forms/plain-controls";
import { shapesOf } from "@/forms/schema-traits";
import { ValueField } from "@/forms/value-field";
import { Field } from "@/ui/field";
import { Select } from "@/ui/select";
import { ConnectionField } from "./connection";
import type { ChangeNode } from "./node-panel";

type Props = { node: StepNode; onChange: ChangeNode };

function withOptions(node: StepNode, changed: StepOptions): StepNode {
  const options = Object.entries({ ...node.options, ...changed }).filter(([, value]) => value !== undefined);
  return { ...node, options: options.length > 0 ? Object.fromEntries(options) : undefined };
}

/** The fields of a step or a trigger. */
export function InputFields(props: {
  schema: JsonSchema;
  value: ObjectExpression;
  onChange(value: ObjectExpression): void;
}): ReactNode {
  const { schema, value, onChange } = props;
  const flat = resolveSchema(schema, schema);
  const isOneShape = shapesOf(schema, schema).length < 2;
  const takesAnyField = !flat.properties && flat.additionalProperties !== false;
  const Fields = isOneShape && !takesAnyField ? ObjectControl : ValueField;
  return (
    <Fields
      schema={flat}
      value={value}
      onChange={(next) =>
        onChange(
          next?.kind === "object"
            ? next
            : next
              ? { kind: "object", entries: [{ kind: "spread", value: next }] }
              : toExpression({}),
        )
      }
      path=""
      label="Inputs"
      required
    />
  );
}

export function StepInputs({ node, schema, onChange }: Props & { schema: JsonSchema }): ReactNode {
  return (
    <>
      <InputFields schema={schema} value={node.input} onChange={(input) => onChange({ ...node, input })} />
      <ConnectionField
        entryName={node.step}
        connection={node.options?.connection}
        onChange={(connection) => onChange(withOptions(node, { connection }))}
      />
    </>
  );
}

export function StepOptionFields({ node, onChange }: Props): ReactNode {
  const { retry, timeout } = node.options ?? {};
  const attempts = retry === undefined ? 0 : retry === false ? 1 : retry.attempts;
  const choices = [...new Set([0, 1, 3, 5, 10, attempts])].map((count) => ({
    value: String(count),
    label: count === 0 ? "Try again where that is safe" : count === 1 ? "Never try again" : `Try up to ${count} times`,
  }));
  function setAttempts(count: number): void {
    onChange(
      withOptions(node, { retry: count === 0 ? undefined : count === 1 ? false : { ...retry, attempts: count } }),
    );
  }
  return (
    <>
      <Field label="If it fails" hint="A change that may already have been made is never sent twice.">
        <Select value={String(attempts)} options={choices} onChange={(count) => setAttempts(Number(count))} />
      </Field>
      <FormField label="Time limit" path="options.timeout" optional>
        {(state) => (
          <DurationControl
            {...state}
            label="Time limit"
            path="options.timeout"
            schema={{}}
            value={timeout ? literal(timeout) : undefined}
            onChange={(next) => onChange(withOptions(node, { timeout: textOf(next) }))}
          />
        )}
      </FormField>
    </>
  );
}
