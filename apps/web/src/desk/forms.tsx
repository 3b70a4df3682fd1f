import { ClipboardList, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCan, useOperationMutation } from "@/api";
import { plural } from "@/lib/format";
import { Section } from "@/shell/page";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { MenuItem, MoreMenu } from "@/ui/menu";
import { Row, Rows } from "@/ui/rows";
import { EmptyState } from "@/ui/states";
import { toast } from "@/ui/toast";
import { FieldInputs } from "./field-inputs";
import { FormEditor } from "./form-editor";
import { useRemoval } from "./removal";
import { blankField, type DeskForm, type DeskSetup, type FieldValues } from "./shapes";

export function Forms({ setup, canManage }: { setup: DeskSetup; canManage: boolean }): ReactNode {
  const [filling, setFilling] = useState<DeskForm>();
  const [editing, setEditing] = useState<DeskForm>();
  const remove = useRemoval();
  const canWrite = useCan("desk:write");
  const add = (
    <Button
      icon={<Plus />}
      onClick={() => setEditing({ key: "", name: "", description: "", teamId: null, fields: [blankField()] })}
    >
      New form
    </Button>
  );
  return (
    <Section
      title="Forms"
      description="A filled-in form becomes a request, and can start a workflow."
      actions={canManage && add}
    >
      <Rows
        empty={
          <EmptyState icon={<ClipboardList />} title="No forms yet">
            Make one for something that people often ask for, such as a new employee.
          </EmptyState>
        }
      >
        {setup.forms.map((form) => (
          <Row key={form.key} title={form.name} detail={form.description || plural(form.fields.length, "question")}>
            {canWrite && (
              <Button size="sm" aria-label={`Fill in ${form.name}`} onClick={() => setFilling(form)}>
                Fill in
              </Button>
            )}
            {canManage && (
              <MoreMenu label={`More for ${form.name}`}>
                <MenuItem onSelect={() => setEditing(form)}>Edit</MenuItem>
                <MenuItem danger onSelect={() => remove("form", form.key, form.name)}>
                  Remove
                </MenuItem>
              </MoreMenu>
            )}
          </Row>
        ))}
      </Rows>
      {filling && <FillIn form={filling} onClose={() => setFilling(undefined)} />}
      {editing && <FormEditor initial={editing} setup={setup} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}

function FillIn({ form, onClose }: { form: DeskForm; onClose(): void }): ReactNode {
  const [answers, setAnswers] = useState<FieldValues>(() =>
    Object.fromEntries(form.fields.filter(({ type }) => type === "boolean").map(({ key }) => [key, false])),
  );
  const submit = useOperationMutation("desk.submitForm", {
    refresh: ["desk"],
    inlineError: true,
    onSuccess({ number }) {
      toast.success(`Request #${number} is created.`);
      onClose();
    },
  });
  return (
    <FormDialog
      title={form.name}
      description={form.description}
      action="Submit"
      error={submit.error}
      busy={submit.isPending}
      onClose={onClose}
      onSubmit={() => submit.mutate({ form: form.key, answers })}
    >
      <div className="grid gap-4">
        <FieldInputs fields={form.fields} values={answers} onChange={setAnswers} />
      </div>
    </FormDialog>
  );
}
