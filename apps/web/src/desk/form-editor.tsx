import { ArrowUp, Plus, Trash } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useOperationMutation } from "@/api";
import { Button, IconButton } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { Select } from "@/ui/select";
import { FieldEditor } from "./field-editor";
import { blankField, type DeskField, type DeskForm, type DeskSetup, finishField, keyFor, namedOptions } from "./shapes";

export function FormEditor({
  initial,
  setup,
  onClose,
}: {
  initial: DeskForm;
  setup: DeskSetup;
  onClose(): void;
}): ReactNode {
  const [form, setForm] = useState(initial);
  const { fields } = form;
  const setFields = (next: DeskField[]): void => setForm({ ...form, fields: next });
  const save = useOperationMutation("desk.saveForm", { refresh: ["desk"], inlineError: true, onSuccess: onClose });
  function submit(): void {
    const finished: DeskField[] = [];
    for (const field of fields) finished.push(finishField(field, [...fields, ...finished]));
    save.mutate({ ...form, key: form.key || keyFor(form.name, setup.forms), fields: finished });
  }
  return (
    <FormDialog
      size="md"
      title={initial.key ? "Edit the form" : "New form"}
      action="Save"
      error={save.error}
      busy={save.isPending}
      onClose={onClose}
      onSubmit={submit}
    >
      <div className="space-y-4">
        <Field label="Name">
          <Input required value={form.name} onChange={(event) => setForm({ ...form, name: event.target.value })} />
        </Field>
        <Field label="Description">
          <Input value={form.description} onChange={(event) => setForm({ ...form, description: event.target.value })} />
        </Field>
        <Field label="Its requests go to">
          <Select
            value={form.teamId ?? ""}
            options={namedOptions("No team", setup.teams)}
            onChange={(id) => setForm({ ...form, teamId: id || null })}
          />
        </Field>
        {fields.map((field, index) => (
          <div
            key={index}
            role="group"
            aria-label={`Question ${index + 1}`}
            className="rounded-lg border bg-subtle p-3"
          >
            <FieldEditor
              field={field}
              onChange={(next) => setFields(fields.with(index, next))}
              actions={
                <>
                  <IconButton
                    size="sm"
                    label="Move up"
                    disabled={index === 0}
                    onClick={() => setFields(fields.toSpliced(index - 1, 2, field, fields[index - 1]!))}
                  >
                    <ArrowUp />
                  </IconButton>
                  <IconButton
                    size="sm"
                    label="Remove the question"
                    onClick={() => setFields(fields.toSpliced(index, 1))}
                  >
                    <Trash />
                  </IconButton>
                </>
              }
            />
          </div>
        ))}
        <Button icon={<Plus />} onClick={() => setFields([...fields, blankField()])}>
          Add a question
        </Button>
      </div>
    </FormDialog>
  );
}
