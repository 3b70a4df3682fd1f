import { applyEdits, type Edit, freshName } from "@heddle/language";
import { isIdentifier } from "@heddle/language/tree/identifiers";
import { type ReactNode, useState } from "react";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { commit } from "../state/history";
import { useEditor } from "../state/store";

type Props = Pick<Extract<Edit, { op: "rename" }>, "id" | "part"> & {
  label: string;
  hint?: string;
  name?: string;
  aside?: ReactNode;
};

/** Takes any words, and renames every use once the field is left. */
export function NameField({ label, hint, aside, id, part, name = "" }: Props): ReactNode {
  const editor = useEditor();
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();

  function finish(): void {
    const words = typed?.trim();
    if (!words || words === name) return setTyped(undefined);
    const { workflow, catalog } = editor.getState();
    const apps = new Set(catalog.apps.map((app) => app.name));
    const wanted = isIdentifier(words) && !apps.has(words) ? words : freshName(words, apps);
    const result = applyEdits(workflow, [{ op: "rename", id, part, name: wanted }]);
    if (!result.ok) return setError(result.error);
    commit(editor, result.workflow);
    setTyped(undefined);
  }

  return (
    <Field label={label} hint={hint} error={error} aside={aside}>
      <Input
        data-own-undo
        value={typed ?? name}
        spellCheck={false}
        onChange={({ target }) => {
          setTyped(target.value);
          setError(undefined);
        }}
        onBlur={finish}
        onKeyDown={({ key }) => key === "Enter" && finish()}
      />
    </Field>
  );
}
