import { constantValue, type Json, stringifyJson, toExpression } from "@heddle/language";
import { choiceInWords } from "@heddle/language/views/words";
import { type ReactNode, useState } from "react";
import { useOperation } from "@/api";
import { useDebounced } from "@/lib/use-debounced";
import { Select } from "@/ui/select";
import { Switch } from "@/ui/toggles";
import { ChoiceList, type ChoiceListProps, closing, Picker, PickerButton } from "./choice-picker";
import { literal, textOf } from "./expressions";
import { ariaOf, type ControlProps, useForm } from "./form-context";

const SEARCH_FROM = 13;

/** One of a list. An `open` list also takes other text. */
export function ChoiceControl(props: ControlProps & { choices: Json[]; open?: boolean }): ReactNode {
  const { schema, value, onChange, label, required, choices, open } = props;
  function wordsFor(choice: Json): string {
    if (typeof choice === "boolean") return choice ? "Yes" : "No";
    return typeof choice === "string" ? choiceInWords(choice, schema) : stringifyJson(choice);
  }
  const current = constantValue(value) ?? undefined;
  const at =
    current === undefined ? -1 : choices.findIndex((choice) => stringifyJson(choice) === stringifyJson(current));
  const placeholder = schema.default == null ? "Choose…" : wordsFor(schema.default);
  const pick = (index: string): void => onChange(index === "none" ? undefined : toExpression(choices[Number(index)]!));
  const clearable = !required && current !== undefined;

  if (!open && choices.length < SEARCH_FROM) {
    const options = choices.map((choice, index) => ({ value: String(index), label: wordsFor(choice) }));
    return (
      <Select
        {...ariaOf(props)}
        value={String(at)}
        onChange={pick}
        placeholder={current === undefined ? placeholder : wordsFor(current)}
        options={clearable ? [...options, { value: "none", label: "(leave it empty)" }] : options}
      />
    );
  }
  const list: ChoiceListProps = {
    label: `Search ${label.toLowerCase().replace(/ \d+$/, "")}`,
    choices: choices.map((choice, index) => ({ id: String(index), name: wordsFor(choice) })),
    chosen: String(at),
    onPick: ({ id }) => pick(id),
    onCustom: open ? (text) => onChange(literal(text)) : undefined,
    onClear: clearable ? () => pick("none") : undefined,
  };
  const text = current === undefined ? undefined : wordsFor(current);
  return (
    <Picker label={label} trigger={<PickerButton {...ariaOf(props)} text={text} placeholder={placeholder} />}>
      {(close) => <ChoiceList {...closing(list, close)} />}
    </Picker>
  );
}

/** A switch cannot show "not given", so it is only used where a default says what that means. */
export function BooleanControl(props: ControlProps): ReactNode {
  const { schema, value, onChange } = props;
  if (typeof schema.default !== "boolean") return <ChoiceControl {...props} choices={[true, false]} />;
  const checked = (constantValue(value) ?? schema.default) === true;
  return (
    <Switch {...ariaOf(props)} checked={checked} onChange={(next) => onChange(literal(next))} className="my-1.5" />
  );
}

/** A channel, a team or the like, picked by name from the service itself. */
export function LookupControl(props: ControlProps & { lookup: string }): ReactNode {
  const { value, onChange, label, required, lookup } = props;
  const { data } = useForm();
  const list: ChoiceListProps = {
    label: "Search by name",
    choices: [],
    chosen: value?.kind === "named" ? value.id : textOf(value),
    onPick: ({ id, name }) => onChange(data ? { kind: "named", name, id } : literal(id)),
    onCustom: (text) => onChange(data ? { kind: "named", name: text } : literal(text)),
    onClear: !required && value ? () => onChange(undefined) : undefined,
  };
  const text = value?.kind === "named" ? value.name : textOf(value) || undefined;
  return (
    <Picker label={label} trigger={<PickerButton {...ariaOf(props)} text={text} />}>
      {(close) => <LookupList lookup={lookup} {...closing(list, close)} />}
    </Picker>
  );
}

function LookupList({ lookup, ...list }: ChoiceListProps & { lookup: string }): ReactNode {
  const { connection } = useForm();
  const [query, onQuery] = useState("");
  const settled = useDebounced(query.trim(), 150);
  const found = useOperation("catalog.lookup", { lookup, query: settled, connection }, { staleTime: 30_000 });
  const loading = found.isPending || settled !== query.trim();
  // Until the answer to this very query is in, Enter must not pick from the last one.
  const choices = loading ? [] : (found.data?.options ?? []);
  const note = found.error && <span className="text-danger">{found.error.message}</span>;
  return <ChoiceList {...list} choices={choices} search={{ query, onQuery, loading, note: note ?? undefined }} />;
}
