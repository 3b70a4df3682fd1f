import { constantValue, type Expression, type JsonSchema, resolveSchema } from "@heddle/language";
import { Braces, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/ui/button";
import { ChipInput } from "./chip-input";
import { BooleanControl, ChoiceControl, LookupControl } from "./choice-controls";
import { Picker } from "./choice-picker";
import { ComparisonControl, comparisonsIn } from "./comparison-control";
import { DataPicker } from "./data-picker";
import { unlessBlank } from "./expressions";
import { type ControlProps, useForm } from "./form-context";
import { FormField } from "./form-field";
import { LikelyData } from "./likely-data";
import { ListControl } from "./list-control";
import { ObjectControl } from "./object-control";
import { CodeControl, DurationControl, PlainNumber, PlainText, TimeControl, UploadControl } from "./plain-controls";
import {
  choicesOf,
  hintOf,
  SCHEMA_OF_TYPE,
  shapesOf,
  typeOfShape,
  typeOfWritten,
  type ValueType,
} from "./schema-traits";
import { bestShape, ShapeMenu } from "./shape-menu";
import { fittedTo } from "./times";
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

  const remove = onRemove && (
    <IconButton size="sm" label={`Remove ${label}`} onClick={onRemove}>
      <X className="size-3.5" />
    </IconButton>
  );
  const comparisons = comparisonsIn(declared, value);
  if (comparisons) {
    return (
      <FormField group label={label} path={path} hint={hintOf(whole)} aside={remove}>
        {(state) => <ComparisonControl {...props} {...state} value={value} schema={comparisons} />}
      </FormField>
    );
  }

  const aside = (
    <>
      {shapes.length > 1 && <ShapeMenu label={label} shapes={shapes} at={at} onPick={pickShape} />}
      {data && !data.isEmpty && !typed && !special && (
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
              onPick={(expression) => onChange(fittedTo(shape, expression, data))}
            />
          )}
        </Picker>
      )}
      {remove}
    </>
  );

  const inline = bare && !group;
  return (
    <FormField
      label={inline ? undefined : label}
      path={path}
      hint={bare || special ? undefined : hintOf(whole)}
      optional={!required && !bare && !onRemove && whole.default === undefined}
      group={group}
      offer={
        data &&
        !value &&
        !special && <LikelyData scope={data} path={path} label={label} type={type} onPick={onChange} />
      }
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
