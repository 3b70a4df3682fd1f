import { constantValue, isJsonObject, type Json, type JsonSchema, toExpression } from "@heddle/language";
import { ClipboardPaste, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/ui/button";
import { Input } from "@/ui/input";
import { Select } from "@/ui/select";
import { Checkbox } from "@/ui/toggles";
import type { ControlProps } from "./form-context";
import { inferShape } from "./infer-shape";
import { SampleDialog } from "./sample-dialog";
import { SCHEMA_OF_TYPE, TYPE_NAMES, typeOfSchema, type ValueType } from "./schema-traits";

const TYPES = Object.entries(TYPE_NAMES).map(([value, label]) => ({ value: value as ValueType, label }));

/** A JSON Schema as a list of fields, which can be learnt from a sample. */
export function ShapeControl({ value, onChange, label }: ControlProps): ReactNode {
  const [pasting, setPasting] = useState(false);
  const written = constantValue(value);
  const schema = isJsonObject(written) ? (written as JsonSchema) : { type: "object" as const };
  const change = (next: JsonSchema): void =>
    onChange(next.properties || next.items ? toExpression(next as Json) : undefined);
  return (
    <div role="group" aria-label={label}>
      <Parts schema={schema} onChange={change} owner={label}>
        <Button size="sm" icon={<ClipboardPaste className="size-3.5" />} onClick={() => setPasting(true)}>
          Learn from a sample
        </Button>
      </Parts>
      {pasting && (
        <SampleDialog
          title="Learn from a sample"
          description="Paste an example of what the other system sends. Its fields replace the ones listed now."
          action="Use these fields"
          onClose={() => setPasting(false)}
          onSample={(sample) => change(inferShape([sample]))}
        />
      )}
    </div>
  );
}

type PartsProps = { schema: JsonSchema; owner: string; onChange(schema: JsonSchema): void; children?: ReactNode };
type Row = { name: string; schema: JsonSchema; required: boolean };

function Parts({ schema, owner, onChange, children }: PartsProps): ReactNode {
  if (typeOfSchema(schema) === "list") {
    const items = schema.items ?? {};
    const setItems = (next: JsonSchema): void => onChange({ ...schema, items: next });
    return (
      <div className="space-y-1.5">
        <div className="flex items-center gap-2 text-muted">
          Each item is
          <Select
            aria-label={`Type of each item of ${owner}`}
            value={typeOfSchema(items)}
            options={TYPES}
            onChange={(type) => setItems(SCHEMA_OF_TYPE[type])}
          />
        </div>
        {typeOfSchema(items) === "object" && <Parts schema={items} owner={owner} onChange={setItems} />}
        {children}
      </div>
    );
  }

  const rows = Object.entries(schema.properties ?? {}).map(([name, field]) => ({
    name,
    schema: field,
    required: schema.required?.includes(name) ?? false,
  }));
  function setRows(next: Row[]): void {
    const { properties: _properties, required: _required, ...rest } = schema;
    const required = next.filter((row) => row.required).map(({ name }) => name);
    const properties = Object.fromEntries(next.map((row) => [row.name, row.schema]));
    onChange({
      type: "object",
      ...rest,
      ...(next.length > 0 && { properties }),
      ...(required.length > 0 && { required }),
    });
  }
  const isFree = (name: string): boolean => name !== "" && !rows.some((row) => row.name === name);
  const freeName = (count = rows.length + 1): string =>
    isFree(`field${count}`) ? `field${count}` : freeName(count + 1);

  return (
    <div className="space-y-1.5">
      {rows.length > 0 && children && <p className="text-xs text-muted">Tick the fields that are always there.</p>}
      {rows.map((row, at) => (
        <FieldRow
          key={at}
          row={row}
          isFree={isFree}
          onChange={(next) => setRows(next ? rows.with(at, next) : rows.toSpliced(at, 1))}
        />
      ))}
      <div className="flex flex-wrap gap-1.5">
        <Button
          size="sm"
          icon={<Plus className="size-3.5" />}
          aria-label={`Add a field to ${owner}`}
          onClick={() => setRows([...rows, { name: freeName(), schema: { type: "string" }, required: true }])}
        >
          Add a field
        </Button>
        {children}
      </div>
    </div>
  );
}

function FieldRow({
  row,
  isFree,
  onChange,
}: {
  row: Row;
  isFree(name: string): boolean;
  onChange(row?: Row): void;
}): ReactNode {
  // A name that is empty or taken is shown while it is typed, but not kept.
  const [unusable, setUnusable] = useState<string>();
  const type = typeOfSchema(row.schema);
  function rename(name: string): void {
    setUnusable(isFree(name) || name === row.name ? undefined : name);
    if (isFree(name)) onChange({ ...row, name });
  }
  return (
    <div className="space-y-1.5">
      <div className="flex items-center gap-1.5">
        <Checkbox
          aria-label={`${row.name} is always there`}
          checked={row.required}
          onChange={(required) => onChange({ ...row, required })}
        />
        <Input
          aria-label="Field name"
          aria-invalid={unusable !== undefined}
          value={unusable ?? row.name}
          onChange={({ target }) => rename(target.value)}
          onBlur={() => setUnusable(undefined)}
        />
        <Select
          aria-label={`Type of ${row.name}`}
          value={type}
          options={TYPES}
          onChange={(next) => onChange({ ...row, schema: SCHEMA_OF_TYPE[next] })}
          className="w-24 shrink-0"
        />
        <IconButton size="sm" label={`Remove ${row.name}`} onClick={() => onChange()}>
          <X className="size-3.5" />
        </IconButton>
      </div>
      {(type === "object" || type === "list") && (
        <div className="ml-1.5 border-l pb-1 pl-3">
          <Parts schema={row.schema} owner={row.name} onChange={(schema) => onChange({ ...row, schema })} />
        </div>
      )}
    </div>
  );
}
