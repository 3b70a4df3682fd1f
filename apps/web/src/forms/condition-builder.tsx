import type { Expression, JsonSchema } from "@heddle/language";
import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/ui/button";
import { Select } from "@/ui/select";
import {
  blankClause,
  type Clause,
  firstTestFor,
  type Group,
  readCondition,
  type Test,
  testNamed,
  TESTS,
  writeCondition,
} from "./condition";
import { DataControl } from "./data-control";
import { binary, literal, textOf, unlessBlank } from "./expressions";
import { type DataScope, FormContext, useForm } from "./form-context";
import { FormField } from "./form-field";
import { canBeEmpty, shapesOf, typeOfSchema, type ValueType } from "./schema-traits";
import { ValueField } from "./value-field";

type Props = { label: string; path: string; value: Expression; onChange(value: Expression): void; aside?: ReactNode };

const JOINERS = [
  { value: "&&", label: "and" },
  { value: "||", label: "or" },
] as const;

export function ConditionBuilder({ label, path, value, onChange, aside }: Props): ReactNode {
  const scope = useForm().data!;
  const group = readCondition(value, (subject) => typeOfSchema(scope.schemaOf(subject)));
  return (
    <FormField label={label} path={path} aside={aside}>
      {() => (
        <GroupRows group={group} label={label} scope={scope} onChange={(next) => onChange(writeCondition(next))} />
      )}
    </FormField>
  );
}

function GroupRows(props: {
  group: Group;
  label: string;
  scope: DataScope;
  nested?: boolean;
  onChange(group: Group): void;
}): ReactNode {
  const { group, label, scope, nested, onChange } = props;
  const { joiner, members } = group;
  const setMembers = (next: Group["members"]): void => onChange({ joiner, members: next });
  const other = joiner === "&&" ? "||" : "&&";
  return (
    <div
      role="group"
      aria-label={label}
      className={nested ? "space-y-1.5 border-l-2 border-accent/30 pl-2.5" : "space-y-1.5"}
    >
      {members.map((item, at) => (
        <div key={at} className="space-y-1.5">
          {at > 0 && (
            <Select
              aria-label="And or or"
              value={joiner}
              options={JOINERS}
              onChange={(next) => onChange({ members, joiner: next })}
              className="w-18"
            />
          )}
          {"test" in item ? (
            <ClauseRow
              clause={item}
              scope={scope}
              onChange={(next) => setMembers(members.with(at, next))}
              onRemove={members.length > 1 ? () => setMembers(members.toSpliced(at, 1)) : undefined}
            />
          ) : (
            <GroupRows
              nested
              group={item}
              label={`Group ${at + 1}`}
              scope={scope}
              onChange={(next) => setMembers(members.with(at, next))}
            />
          )}
        </div>
      ))}
      <div className="flex gap-1">
        <Button size="sm" icon={<Plus className="size-3.5" />} onClick={() => setMembers([...members, blankClause()])}>
          Add a condition
        </Button>
        {!nested && (
          <Button
            size="sm"
            variant="ghost"
            onClick={() => setMembers([...members, { joiner: other, members: [blankClause(), blankClause()] }])}
          >
            Add a group
          </Button>
        )}
      </div>
    </div>
  );
}

function ClauseRow(props: {
  clause: Clause;
  scope: DataScope;
  onChange(clause: Clause): void;
  onRemove?(): void;
}): ReactNode {
  const { clause, scope, onChange, onRemove } = props;
  const { subject, test, operand } = clause;
  const form = useForm();
  const [resets, setResets] = useState(0);
  const schema = scope.schemaOf(subject);
  const type = typeOfSchema(schema);
  const tests = TESTS.filter((other) => other === test || other.types.includes(type));

  function change(nextSubject: Expression, nextTest: Test): void {
    const nextSchema = scope.schemaOf(nextSubject);
    const standIn = nextTest.needsValue && canBeEmpty(nextSchema, nextSchema) && STAND_INS[typeOfSchema(nextSchema)];
    const keepsOperand =
      nextTest.takes === test.takes || (nextTest.takes !== "list" && test.takes !== "list" && type !== "any");
    if (!keepsOperand) setResets(resets + 1);
    onChange({
      subject: standIn ? binary(nextSubject, "??", standIn) : nextSubject,
      test: nextTest,
      operand: keepsOperand ? operand : undefined,
    });
  }

  function changeSubject(next: Expression | undefined): void {
    if (!next) return onChange(blankClause());
    const nextType = typeOfSchema(scope.schemaOf(next));
    change(next, unlessBlank(subject) && test.types.includes(nextType) ? test : firstTestFor(nextType));
  }

  return (
    <div className="flex items-start gap-0.5 rounded-lg border bg-subtle p-1.5">
      <div className="min-w-0 flex-1 space-y-1.5">
        <DataControl
          label="What to check"
          placeholder="Choose what to check…"
          scope={scope}
          value={unlessBlank(subject)}
          onChange={changeSubject}
        />
        {unlessBlank(subject) && (
          <Select
            aria-label="Test"
            value={test.label}
            options={tests.map(({ label }) => ({ value: label, label }))}
            onChange={(label) => change(subject, testNamed(label))}
          />
        )}
        {test.takes && (
          <FormContext value={{ ...form, root: schema, problems: [] }}>
            <ValueField
              key={resets}
              bare
              required
              label="Value"
              path=""
              schema={operandSchema(test, schema)}
              value={textOf(operand) === "" ? undefined : operand}
              onChange={(next) => onChange({ ...clause, operand: next })}
            />
          </FormContext>
        )}
      </div>
      {onRemove && (
        <IconButton size="sm" label="Remove this condition" onClick={onRemove} className="mt-0.5">
          <X className="size-3.5" />
        </IconButton>
      )}
    </div>
  );
}

/** Shown on the chip, so that what a missing value counts as is in plain sight. */
const STAND_INS: Partial<Record<ValueType, Expression>> = {
  text: literal(""),
  number: literal(0),
  list: { kind: "array", items: [] },
};

function operandSchema({ takes }: Test, subject: JsonSchema): JsonSchema {
  const shapes = shapesOf(subject, subject);
  const {
    "x-multiline": _multiline,
    default: _default,
    ...shape
  } = shapes.length === 1 ? shapes[0]! : { anyOf: shapes };
  if (takes === "same") return shape;
  if (takes === "list") return { type: "array", items: shape };
  if (takes === "item" && shapes[0]?.type === "array") return shapes[0].items ?? {};
  return { type: takes === "number" ? "number" : "string" };
}
