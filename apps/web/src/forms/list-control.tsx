import { describeExpression, type Expression, type Spread } from "@heddle/language";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/ui/button";
import { literal } from "./expressions";
import { type ControlProps, useForm } from "./form-context";
import { joinPath, typeOfSchema } from "./schema-traits";
import { ValueField } from "./value-field";

export function ListControl({ schema, value, onChange, path, label, required }: ControlProps): ReactNode {
  const { root } = useForm();
  const items = value?.kind === "array" ? value.items : [];
  const itemSchema = schema.items ?? {};
  const holdsGroups = ["object", "list"].includes(typeOfSchema(itemSchema, root));
  // A new row is not in the value until something is put in it.
  const [wantsRow, setWantsRow] = useState(false);
  const hasNewRow = wantsRow || (required === true && items.length === 0 && !holdsGroups);

  function change(next: (Expression | Spread)[]): void {
    onChange(next.length > 0 ? { kind: "array", items: next } : undefined);
  }

  function set(at: number, item: Expression | undefined): void {
    if (at === items.length && !item) return;
    const isLast = at === items.length - 1;
    if (at === items.length || (isLast && !item)) setWantsRow(!item);
    change(item ? items.toSpliced(at, 1, item) : isLast ? items.slice(0, -1) : items.with(at, literal("")));
  }

  return (
    <div role="group" aria-label={label} className={holdsGroups ? "space-y-3" : "space-y-1.5"}>
      {[...items, ...(hasNewRow ? [undefined] : [])].map((item, at, rows) =>
        item?.kind === "spread" ? (
          <p key={at} className="rounded-md bg-subtle px-2.5 py-1.5 text-muted">
            Also {describeExpression(item)}, set in the Code tab.
          </p>
        ) : (
          <ValueField
            key={at}
            bare
            required
            schema={itemSchema}
            value={item}
            path={joinPath(path, at)}
            label={`${label} ${at + 1}`}
            onChange={(next) => set(at, next)}
            onRemove={
              rows.length === 1 && !item && !wantsRow
                ? undefined
                : () => (item ? change(items.toSpliced(at, 1)) : setWantsRow(false))
            }
          />
        ),
      )}
      {!hasNewRow && items.length < (schema.maxItems ?? Infinity) && (
        <Button
          size="sm"
          icon={<Plus className="size-3.5" />}
          aria-label={`Add to ${label}`}
          onClick={() => setWantsRow(true)}
        >
          {items.length > 0 ? "Add another" : "Add one"}
        </Button>
      )}
    </div>
  );
}
