import { findApp } from "@heddle/language";
import type { ReactNode } from "react";
import { useCan } from "@/api";
import { ButtonLink } from "@/ui/button";
import { Field } from "@/ui/field";
import { Notice } from "@/ui/notice";
import { Select } from "@/ui/select";
import { useEditorState } from "../state/store";

type Props = { entryName: string; connection: string | undefined };

export function ConnectionNotice({ entryName, connection }: Props): ReactNode {
  const app = useEditorState(({ catalog }) => findApp(catalog, entryName));
  const canConnect = useCan("connections:write");
  const names = app?.connections ?? [];
  if (!app || (connection === undefined ? !app.needsConnection || names.length > 0 : names.includes(connection)))
    return null;
  const link = (
    <ButtonLink size="sm" href={`/settings/connections?add=${app.connector}`}>
      Connect
    </ButtonLink>
  );
  return (
    <Notice tone="warning" action={canConnect && link}>
      {connection === undefined
        ? `${app.title} is not connected yet.`
        : `There is no connection called “${connection}”.`}
      {!canConnect && " Ask an admin to add it."}
    </Notice>
  );
}

/** Only shown when there is a choice to make. */
export function ConnectionField({
  entryName,
  connection,
  onChange,
}: Props & { onChange(connection: string | undefined): void }): ReactNode {
  const app = useEditorState(({ catalog }) => findApp(catalog, entryName));
  const names = app?.connections ?? [];
  if (connection === undefined && names.length < (app?.needsConnection ? 2 : 1)) return null;
  const standard = app?.needsConnection ? `The default${names[0] ? ` (${names[0]})` : ""}` : "None";
  const options = [{ value: "=", label: standard }, ...names.map((name) => ({ value: `=${name}`, label: name }))];
  return (
    <Field label="Connection">
      <Select
        value={`=${connection ?? ""}`}
        options={options}
        placeholder={connection}
        onChange={(value) => onChange(value.slice(1) || undefined)}
      />
    </Field>
  );
}
