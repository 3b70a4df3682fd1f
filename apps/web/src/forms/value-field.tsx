import { constantValue, type Expression, inputAt, type JsonSchema, resolveSchema } from "@heddle/language";
import { Braces, ChevronDown, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/ui/button";
import { Menu, MenuItem } from "@/ui/menu";
import { ChipInput } from "./chip-input";
import { BooleanControl, ChoiceControl, LookupControl } from "./choice-controls";
import { Picker } from "./choice-picker";
import { DataPicker } from "./data-picker";
import { unlessBlank } from "./expressions";
import { type ControlProps, useForm } from "./form-context";
import { FormField } from "./form-field";
import { ListControl } from "./list-control";
import { ObjectControl } from "./object-control";
import { CodeControl, DurationControl, PlainNumber, PlainText, TimeControl, UploadControl } from "./plain-controls";
import {
  choicesOf,
  SCHEMA_OF_TYPE,
  shapesOf,
  TYPE_NAMES,
  typeOfShape,
  typeOfWritten,
  type ValueType,
} from "./schema-traits";
import { ShapeControl } from "./shape-control";

type Props = Pick<ControlProps, "schema" | "value" | "onChange" | "path" | "label" | "required"> & {
  /** A row of a list has no label of its own on the screen. */
  bare?: boolean;
  onRemove?(): void;
};

const ANY_SHAPES = (["text", "number", "boolean", "object", "list"] as const).map((type) => SCHEMA_OF_TYPE[type]);

/** One value of any schema: its label, the control that suits it, and its problems. */
export function ValueField({ bare, onRemove, ...props }: Props): ReactNode {
  const { root, data } = useForm();
  const { label, path, required, onChange } = props;
  const value = unlessBlank(props.value);
  const whole = resolveSchema(props.schema, root);
  const declared = shapesOf(whole, root);
  const untyped = declared.length === 0 || declared.some((shape) => typeOfShape(shape) === "any" && !shape.format);
  const shapes = untyped ? ANY_SHAPES : declared;
  const [picked, setPicked] = useState(0);
  const at = bestShape(shapes, value, picked);
  const shape = shapes[at]!;
  const type = typeOfShape(shape);

  const special = shape.format === "json-schema" || shape.format === "code";
  const fromData = !special && value !== undefined && !isWrittenAs(type, value, shape);
  const group = !special && !fromData && (type === "object" || type === "list");
  const typed = fromData || (!special && !group && isTypedIn(shape, type));

  function pickShape(next: number): void {
    setPicked(next);
    if (next !== at) onChange(untyped ? startingValue(typeOfShape(shapes[next]!)) : undefined);
  }

  const aside = (
    <>
      {shapes.length > 1 && <ShapeMenu label={label} shapes={shapes} at={at} onPick={pickShape} />}
      {data && !typed && !special && (
        <Picker
          label={`Data for ${label}`}
          trigger={
            <IconButton size="sm" label={`Take ${label} from data`}>
              <Braces className="size-3.5" />
            </IconButton>
          }
        >
          {() => (
            <DataPicker
              scope={data}
              wanted={shapes.length > 1 ? undefined : type}
              onPick={(expression) => onChange(expression)}
            />
          )}
        </Picker>
      )}
      {onRemove && (
        <IconButton size="sm" label={`Remove ${label}`} onClick={onRemove}>
          <X className="size-3.5" />
        </IconButton>
      )}
    </>
  );

  const inline = bare && !group;
  return (
    <FormField
      label={inline ? undefined : label}
      path={path}
      hint={bare || special ? undefined : whole.description}
      optional={!required && !bare && !onRemove && whole.default === undefined}
      group={group}
      aside={aside}
    >
      {(state) => {
        const shared = { ...props, ...state, value, schema: shape };
        const control =
          typed && data ? (
            <ChipInput {...shared} scope={data} type={shapes.length > 1 && type === "text" ? "any" : type} />
          ) : (
            <Control {...shared} />
          );
        if (!inline) return control;
        return (
          <div className="flex items-start gap-0.5">
            <div className="min-w-0 flex-1">{control}</div>
            <div className="flex shrink-0 items-center pt-0.5">{aside}</div>
          </div>
        );
      }}
    </FormField>
  );
}

function Control(props: ControlProps): ReactNode {
  const { schema } = props;
  const type = typeOfShape(schema);
  const choices = choicesOf(schema);
  if (schema.format === "json-schema") return <ShapeControl {...props} />;
  if (schema.format === "code") return <CodeControl {...props} />;
  if (schema["x-ref"]) return <LookupControl {...props} lookup={schema["x-ref"]} />;
  if (choices) return <ChoiceControl {...props} choices={choices} />;
  if (type === "object") return <ObjectControl {...props} nested />;
  if (type === "list") return <ListControl {...props} />;
  if (type === "boolean") return <BooleanControl {...props} />;
  if (type === "number") return <PlainNumber {...props} />;
  if (schema["x-upload"]) return <UploadControl {...props} />;
  if (schema.format === "time-span") return <DurationControl {...props} />;
  if (schema.format === "date-time") return <TimeControl {...props} />;
  if (schema.format === "time-zone")
    return <ChoiceControl {...props} choices={["UTC", ...Intl.supportedValuesOf("timeZone")]} open />;
  return isPicklist(schema) ? <ChoiceControl {...props} choices={schema.examples!} open /> : <PlainText {...props} />;
}

const isPicklist = (shape: JsonSchema): boolean => (shape.examples?.length ?? 0) > 1;

/** Whether its control is a box to type in, which can then hold chips too. */
function isTypedIn(shape: JsonSchema, type: ValueType): boolean {
  const picked =
    shape["x-ref"] || choicesOf(shape) || /^(time-span|time-zone|date|date-time)$/.test(shape.format ?? "");
  return !picked && (type === "number" || (type !== "boolean" && !isPicklist(shape)));
}

/** Whether the shape's own control can show the value. */
function isWrittenAs(type: ValueType, value: Expression, shape: JsonSchema): boolean {
  if (value.kind === "named") return shape["x-ref"] !== undefined;
  if (type === "object" || type === "list") return typeOfWritten(value) === type;
  return constantValue(value) !== undefined;
}

function startingValue(type: ValueType): Expression | undefined {
  if (type === "object") return { kind: "object", entries: [] };
  return type === "list" ? { kind: "array", items: [] } : undefined;
}

/** The shape that the value is written in. Where several would do, the one that was picked. */
function bestShape(shapes: JsonSchema[], value: Expression | undefined, picked: number): number {
  const written = typeOfWritten(value);
  const fits = (shape: JsonSchema | undefined): boolean => {
    if (!shape || !written) return shape !== undefined;
    if (typeOfShape(shape) !== written) return false;
    if (value?.kind !== "object" || !shape.properties) return true;
    return value.entries.every((entry) => {
      if (entry.kind !== "property") return true;
      const field = shape.properties![entry.key];
      const given = constantValue(inputAt(value, [entry.key]));
      return field !== undefined && (given === undefined || (choicesOf(field)?.includes(given) ?? true));
    });
  };
  // A number that is half typed, such as "-", is still text.
  if (fits(shapes[picked]) || (written === "text" && shapes[picked] && typeOfShape(shapes[picked]) === "number"))
    return picked;
  const exact = shapes.findIndex(fits);
  return Math.max(0, exact >= 0 ? exact : shapes.findIndex((shape) => typeOfShape(shape) === written));
}

function ShapeMenu(props: { label: string; shapes: JsonSchema[]; at: number; onPick(at: number): void }): ReactNode {
  const { label, shapes, at, onPick } = props;
  const nameOf = (shape: JsonSchema): string => {
    if (shape.title && shapes.some((other) => other.title !== shape.title)) return shape.title;
    const fields = Object.entries(shape.properties ?? {});
    const tag = fields.map(([, field]) => choicesOf(field)).find((choices) => choices?.length === 1);
    const alike = shapes.filter((other) => other.properties).length > 1;
    return alike && fields.length > 0
      ? String(
          tag?.[0] ??
            fields
              .slice(0, 3)
              .map(([key]) => key)
              .join(", "),
        )
      : TYPE_NAMES[typeOfShape(shape)];
  };
  const trigger = (
    <button
      type="button"
      aria-label={`Kind of ${label}`}
      className="flex h-7 max-w-28 items-center gap-0.5 rounded-md pr-1 pl-1.5 text-xs text-muted hover:bg-hover"
    >
      <span className="truncate">{nameOf(shapes[at]!)}</span>
      <ChevronDown className="size-3" />
    </button>
  );
  return (
    <Menu trigger={trigger}>
      {shapes.map((shape, index) => (
        <MenuItem key={index} checked={index === at} onSelect={() => onPick(index)}>
          {nameOf(shape)}
        </MenuItem>
      ))}
    </Menu>
  );
}
