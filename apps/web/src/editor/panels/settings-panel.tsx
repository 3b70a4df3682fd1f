import { TRIGGER_ID } from "@heddle/language";
import type { ReactNode } from "react";
import { DataControl } from "@/forms/data-control";
import { useForm } from "@/forms/form-context";
import { FormField } from "@/forms/form-field";
import { Field } from "@/ui/field";
import { Textarea } from "@/ui/input";
import { edit } from "../state/history";
import { useEditor, useEditorState } from "../state/store";
import { PanelFrame } from "./frame";
import { NodeForm } from "./node-form";

export function SettingsPanel(): ReactNode {
  const editor = useEditor();
  const description = useEditorState(({ workflow }) => workflow.description);
  return (
    <PanelFrame title="Workflow settings">
      <NodeForm nodeId={TRIGGER_ID} seesEvent hasFieldFor={() => true}>
        <Field label="Description">
          <Textarea
            value={description ?? ""}
            maxLength={2000}
            placeholder="What it is for, and whom to ask about it"
            onChange={({ target }) =>
              edit(editor, [{ op: "update", workflow: { description: target.value || null } }], { key: "description" })
            }
          />
        </Field>
        <OneAtATime />
      </NodeForm>
    </PanelFrame>
  );
}

function OneAtATime(): ReactNode {
  const editor = useEditor();
  const value = useEditorState(({ workflow }) => workflow.oneAtATime);
  const scope = useForm().data!;
  const label = "One run at a time for each";
  return (
    <FormField
      label={label}
      path="oneAtATime"
      optional
      hint="Runs whose events share this value, such as an account’s id, wait their turn."
    >
      {({ id }) => (
        <DataControl
          id={id}
          label={label}
          placeholder="Runs may overlap"
          scope={scope}
          value={value}
          onChange={(next) => edit(editor, [{ op: "update", workflow: { oneAtATime: next ?? null } }])}
        />
      )}
    </FormField>
  );
}
