import { type EachNode, type Edit, type Expression, type ForNode, freshName } from "@heddle/language";
import { itemOf, rootOf } from "@heddle/language/views/labels";
import type { ReactNode } from "react";
import { DataControl } from "@/forms/data-control";
import { BLANK, unlessBlank } from "@/forms/expressions";
import { useForm } from "@/forms/form-context";
import { FormField } from "@/forms/form-field";
import { ValueField } from "@/forms/value-field";
import { Button } from "@/ui/button";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { takenNames } from "../state/new-nodes";
import { useEditor } from "../state/store";
import { NameField } from "./name-field";
import type { ChangeNode } from "./node-panel";

export function LoopFields({ node, onChange }: { node: ForNode | EachNode; onChange: ChangeNode }): ReactNode {
  const editor = useEditor();
  const scope = useForm().data!;

  /** While the item has its first name, it takes that of its kind, or one from the list: "channels" gives "channel". */
  function itemRename(list: Expression): Edit[] {
    const plural = list.kind === "member" ? list.property : list.kind === "name" ? list.name : "";
    if (!/^item\d*$/.test(node.item) || !/[^s]s$/.test(plural)) return [];
    const { workflow, catalog } = editor.getState();
    const kind = itemOf(rootOf(scope.schemaOf(list)))?.shapes[0]?.title;
    const singular = kind ?? plural.replace(/ies$/, "y").replace(/(?<=ss|sh|ch|x)es$|s$/, "");
    return [
      { op: "rename", id: node.id, part: "item", name: freshName(singular, takenNames(workflow, catalog).add(plural)) },
    ];
  }

  const setList = (list: Expression = BLANK): void => onChange({ ...node, list }, ...itemRename(list));
  const typeOne = (
    <Button size="sm" variant="ghost" onClick={() => setList({ kind: "array", items: [] })}>
      Type a list instead
    </Button>
  );

  return (
    <>
      {node.list.kind === "array" ? (
        <ValueField required label="List" path="list" schema={{ type: "array" }} value={node.list} onChange={setList} />
      ) : (
        <FormField label="List" path="list" aside={typeOne}>
          {({ id }) => (
            <DataControl
              id={id}
              label="List"
              placeholder="Choose a list…"
              scope={scope}
              wanted="list"
              value={unlessBlank(node.list)}
              onChange={setList}
            />
          )}
        </FormField>
      )}
      <NameField
        label="Call each item"
        hint="The steps inside the loop find it in their data under this name."
        id={node.id}
        part="item"
        name={node.item}
      />
      {node.kind === "each" && (
        <CountField
          label="How many at once"
          placeholder="8"
          value={node.concurrency}
          onChange={(concurrency) => onChange({ ...node, concurrency })}
        />
      )}
    </>
  );
}

export function CountField(props: {
  label: string;
  placeholder: string;
  value?: number;
  onChange(value?: number): void;
}): ReactNode {
  return (
    <Field label={props.label}>
      <Input
        inputMode="numeric"
        maxLength={7}
        placeholder={props.placeholder}
        value={props.value ?? ""}
        onChange={({ target }) => props.onChange(Number(target.value.replace(/\D/g, "")) || undefined)}
      />
    </Field>
  );
}
