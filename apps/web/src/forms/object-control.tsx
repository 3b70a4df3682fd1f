import {
  describeExpression,
  type Expression,
  inputAt,
  type JsonSchema,
  type ObjectExpression,
  resolveSchema,
} from "@heddle/language";
import { withInput } from "@heddle/language/edits/update";
import clsx from "clsx";
import { ChevronRight, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/ui/button";
import { ChoiceList, type ChoiceListProps, closing, Picker } from "./choice-picker";
import { type ControlProps, useForm } from "./form-context";
import { joinPath, labelOf, typeOfSchema } from "./schema-traits";
import { ValueField } from "./value-field";

const EMPTY: ObjectExpression = { kind: "object", entries: [] };

/** With more optional fields than this, they are added one by one. */
const FEW = 6;

export function ObjectControl({
  schema,
  value,
  onChange,
  path,
  label,
  required,
  nested,
}: ControlProps & { nested?: boolean }): ReactNode {
  const { root, data, problems } = useForm();
  const [added, setAdded] = useState<string[]>([]);
  const [showAdvanced, setShowAdvanced] = useState(false);
  const object = value?.kind === "object" ? value : EMPTY;
  const given = object.entries.flatMap((entry) => (entry.kind === "property" ? entry.key : []));
  const declared = new Map(Object.entries(schema.properties ?? {}));
  const needed = new Set(schema.required);
  const extra = typeof schema.additionalProperties === "object" ? schema.additionalProperties : {};
  const isOpen = schema.additionalProperties ? true : schema.additionalProperties !== false && declared.size === 0;

  const schemaOf = (key: string): JsonSchema => declared.get(key) ?? extra;
  const isAdvanced = (key: string): boolean => resolveSchema(schemaOf(key), root)["x-advanced"] === true;
  const isGroup = (key: string): boolean => declared.has(key) && typeOfSchema(schemaOf(key), root) === "object";
  const hasProblem = (key: string): boolean =>
    problems.some(({ input }) => `${input}.`.startsWith(`${joinPath(path, key)}.`));
  const optional = [...declared.keys()].filter((key) => !needed.has(key));
  const byRequest = optional.filter((key) => !isAdvanced(key)).length > (data ? FEW : 2 * FEW);
  // An optional group stays shut until it is wanted, which also ends a schema that contains itself.
  const untouched = nested && !required && value === undefined && added.length === 0;
  const isShown = (key: string): boolean =>
    given.includes(key) ||
    (added.includes(key) && (isOpen || declared.has(key))) ||
    (!untouched && (needed.has(key) || (!byRequest && declared.has(key) && !(nested && isGroup(key)))));

  const inOrder = byRequest
    ? [...needed, ...given.filter((key) => !added.includes(key)), ...added]
    : [...declared.keys(), ...given.filter((key) => !added.includes(key)), ...added];
  const shown = [...new Set(inOrder)].filter(isShown);
  const advanced = byRequest ? [] : shown.filter((key) => isAdvanced(key));
  const advancedOpen = showAdvanced || advanced.some((key) => hasProblem(key) || (data && given.includes(key)));
  const offered = [...declared.keys()].filter((key) => !shown.includes(key));

  function set(key: string, next: Expression | undefined): void {
    const changed = withInput(object, [key], next ?? null);
    onChange(changed.entries.length > 0 || required || !nested ? changed : undefined);
  }

  function field(key: string): ReactNode {
    const removable = !needed.has(key) && (byRequest || !declared.has(key));
    return (
      <ValueField
        key={key}
        schema={schemaOf(key)}
        value={inputAt(object, [key])}
        path={joinPath(path, key)}
        label={declared.has(key) ? labelOf(key, resolveSchema(schemaOf(key), root)) : key}
        required={needed.has(key)}
        onChange={(next) => {
          // A field that is emptied stays on the screen.
          if (!next && !added.includes(key)) setAdded([...added, key]);
          set(key, next);
        }}
        onRemove={
          removable
            ? () => {
                setAdded(added.filter((other) => other !== key));
                set(key, undefined);
              }
            : undefined
        }
      />
    );
  }

  const adding: ChoiceListProps = {
    label: declared.size > 0 ? "Search the fields" : "The field’s name",
    choices: offered.map((key) => ({
      id: key,
      name: labelOf(key, declared.get(key)),
      detail: declared.get(key)!.description,
    })),
    onPick: ({ id }) => setAdded([...added, id]),
    onCustom: isOpen ? (key) => setAdded([...added, key]) : undefined,
  };

  return (
    <div
      role="group"
      aria-label={nested ? label : undefined}
      className={clsx("space-y-4", nested && shown.length > 0 && "border-l pt-1 pl-3")}
    >
      {object.entries.map((entry, at) =>
        entry.kind === "property" ? null : (
          <p key={at} className="rounded-md bg-subtle px-2.5 py-1.5 text-muted">
            Also {describeExpression({ kind: "object", entries: [entry] })}, set in the Code tab.
          </p>
        ),
      )}
      {shown.filter((key) => !advanced.includes(key)).map(field)}
      {(offered.length > 0 || (isOpen && nested)) && (
        <Picker
          label={`Add a field to ${label}`}
          trigger={
            <Button size="sm" icon={<Plus className="size-3.5" />} aria-label={`Add a field to ${label}`}>
              Add a field
            </Button>
          }
        >
          {(close) => <ChoiceList {...closing(adding, close)} />}
        </Picker>
      )}
      {advanced.length > 0 && (
        <button
          type="button"
          aria-expanded={advancedOpen}
          onClick={() => setShowAdvanced(!showAdvanced)}
          className="flex items-center gap-1 rounded-sm text-muted hover:text-fg"
        >
          More options
          <ChevronRight className={clsx("size-3.5", advancedOpen && "rotate-90")} />
        </button>
      )}
      {advancedOpen && advanced.map(field)}
    </div>
  );
}
