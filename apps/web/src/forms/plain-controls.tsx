import { constantValue, type Expression, parseDuration, parseJson, toExpression } from "@heddle/language";
import { Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/ui/button";
import { Input, Textarea } from "@/ui/input";
import { Select } from "@/ui/select";
import { literal, textOf } from "./expressions";
import { ariaOf, type ControlProps } from "./form-context";
import { loadParser } from "./load-parser";

/** Text that is no number stays text, for the checker to point at. */
export function numberOrText(text: string): Expression | undefined {
  const digits = text
    .trim()
    .replace(/^(-?)[$€£] ?(?=\d)/, "$1")
    .replace(/^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/, (grouped) => grouped.replaceAll(",", ""))
    .replace(/^(-?)0+(?=\d)/, "$1");
  if (digits === "") return undefined;
  return /^-?\d+(\.\d+)?$/.test(digits) ? toExpression(parseJson(digits)) : literal(text);
}

/** Keeps what was typed, such as "1.50", for as long as it means the value. */
function useTyped(shown: string, read: (typed: string) => string): [string, (typed: string) => void] {
  const [typed, setTyped] = useState(shown);
  return [read(typed) === shown ? typed : shown, setTyped];
}

export function PlainNumber(props: ControlProps): ReactNode {
  const show = (value: Expression | undefined): string => String(constantValue(value) ?? "");
  const [text, setText] = useTyped(show(props.value), (typed) => show(numberOrText(typed)));
  return (
    <Input
      {...ariaOf(props)}
      inputMode="decimal"
      value={text}
      placeholder={String(props.schema.default ?? "")}
      onChange={({ target }) => {
        setText(target.value);
        props.onChange(numberOrText(target.value));
      }}
    />
  );
}

export function PlainText(props: ControlProps): ReactNode {
  const { schema, value, onChange } = props;
  const shared = {
    ...ariaOf(props),
    value: String(constantValue(value) ?? ""),
    placeholder: String(schema.default ?? ""),
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value ? literal(target.value) : undefined),
  };
  if (schema["x-multiline"]) return <Textarea {...shared} spellCheck={!schema["x-secret"]} />;
  if (schema["x-secret"]) return <Input {...shared} type="password" autoComplete="new-password" />;
  return <Input {...shared} type={schema.format === "date" ? "date" : "text"} autoComplete="off" />;
}

/** Only a whole function can be stored, so until the text is one, the step keeps its last. */
export function CodeControl(props: ControlProps): ReactNode {
  const { value, onChange } = props;
  const stored = value?.kind === "code" ? value.source : (textOf(value) ?? "");
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();

  async function read(text: string): Promise<void> {
    setTyped(text);
    const { expression, diagnostics } = (await loadParser()).parseExpression(text);
    const code = expression?.kind === "code" ? expression : undefined;
    const usable = code !== undefined || text.trim() === "";
    setError(usable ? undefined : (diagnostics[0]?.message ?? "Write one function, such as async (input) => { … }."));
    if (usable) onChange(code);
  }

  return (
    <>
      <Textarea
        {...ariaOf(props)}
        data-own-undo
        spellCheck={false}
        value={typed ?? stored}
        onBlur={() => error || setTyped(undefined)}
        placeholder={"async (input) => {\n  return input;\n}"}
        onChange={({ target }) => read(target.value)}
        className="max-h-[60vh] min-h-32 font-mono text-xs"
      />
      {error && <p className="mt-1.5 text-xs text-danger">Not kept yet. {error}</p>}
    </>
  );
}

/** The value is the file's text. */
export function UploadControl(props: ControlProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [fileName, setFileName] = useState<string>();
  async function read(file: File | undefined): Promise<void> {
    if (!file) return;
    props.onChange(literal(await file.text()));
    setFileName(file.name);
  }
  return (
    <div className="flex items-center gap-2.5">
      <input {...ariaOf(props)} ref={input} type="file" hidden onChange={({ target }) => read(target.files?.[0])} />
      <Button icon={<Upload />} onClick={() => input.current?.click()}>
        Choose a file
      </Button>
      <span className="truncate text-muted">{props.value ? (fileName ?? "A file is stored") : "No file yet"}</span>
    </div>
  );
}

const UNITS = [
  { value: "s", label: "seconds" },
  { value: "m", label: "minutes" },
  { value: "h", label: "hours" },
  { value: "d", label: "days" },
  { value: "w", label: "weeks" },
];

function splitSpan(span: string): { amount: string; unit?: string } {
  const [, amount, unit] = /^([\d.]+)([smhdw])$/.exec(span) ?? [];
  if (amount) return { amount, unit };
  const ms = parseDuration(span);
  if (ms === undefined) return { amount: span };
  const whole = UNITS.findLast(({ value }) => ms % parseDuration(`1${value}`)! === 0)?.value ?? "s";
  return { amount: String(ms / parseDuration(`1${whole}`)!), unit: whole };
}

export function DurationControl(props: ControlProps): ReactNode {
  const [lastUnit, setLastUnit] = useState("m");
  const { amount, unit = lastUnit } = splitSpan(textOf(props.value) ?? "");
  function change(nextAmount: string, nextUnit: string): void {
    setLastUnit(nextUnit);
    props.onChange(nextAmount ? literal(`${nextAmount}${nextUnit}`) : undefined);
  }
  return (
    <div className="flex gap-1.5">
      <Input
        {...ariaOf(props)}
        inputMode="decimal"
        value={amount}
        onChange={({ target }) => change(target.value.replace(/[^\d.]/g, ""), unit)}
        className="w-20"
      />
      <Select
        aria-label={`${props.label}: unit`}
        value={unit}
        options={UNITS}
        onChange={(next) => change(amount, next)}
        className="flex-1"
      />
    </div>
  );
}

/** Shown on the browser's own clock, and kept as an instant. */
export function TimeControl(props: ControlProps): ReactNode {
  const instant = new Date(textOf(props.value) ?? NaN);
  const local = new Date(instant.getTime() - instant.getTimezoneOffset() * 60_000);
  return (
    <Input
      {...ariaOf(props)}
      type="datetime-local"
      max="9999-12-31T23:59"
      value={Number.isNaN(local.getTime()) ? "" : local.toISOString().slice(0, 16)}
      onChange={({ target }) =>
        props.onChange(target.value ? literal(new Date(target.value).toISOString()) : undefined)
      }
    />
  );
}
