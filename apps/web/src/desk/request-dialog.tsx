import { type ReactNode, useState } from "react";
import { useCan, useOperation, useOperationMutation } from "@/api";
import { Dialog, FormDialog } from "@/ui/dialog";
import { Field } from "@/ui/field";
import { Input, Textarea } from "@/ui/input";
import { JsonView } from "@/ui/json-view";
import { Select } from "@/ui/select";
import { Checkbox } from "@/ui/toggles";
import { FieldInputs } from "./field-inputs";
import { type DeskRequest, type DeskSetup, type FieldValues, namedOptions, STATUSES } from "./shapes";

type Props = { setup: DeskSetup; onClose(): void };
type Change = Partial<Pick<DeskRequest, "title" | "description" | "status" | "assignee">> & {
  team?: string | null;
  priority?: string | null;
  fields?: FieldValues;
};

export function OpenRequest({ id, ...props }: Props & { id: string }): ReactNode {
  const { data, error } = useOperation("desk.getRequest", { id }, { live: ["desk"] });
  if (data) return <RequestDialog request={data} {...props} />;
  return (
    error && <Dialog title="This request could not be opened" description={error.message} onClose={props.onClose} />
  );
}

/** Only what was changed here is sent, so a workflow's edits meanwhile are kept. */
export function RequestDialog({ request, setup, onClose }: Props & { request?: DeskRequest }): ReactNode {
  const [change, setChange] = useState<Change>({});
  const set = (more: Change): void => setChange({ ...change, ...more });
  const shown = { title: "", ...request, team: request?.team?.id, priority: request?.priority?.id, ...change };
  const options = { refresh: ["desk"], inlineError: true, onSuccess: onClose };
  const create = useOperationMutation("desk.createRequest", options);
  const update = useOperationMutation("desk.updateRequest", options);
  const check = useOperationMutation("desk.checkItem", { refresh: ["desk"] });
  const canWrite = useCan("desk:write");
  const form = setup.forms.find(({ key }) => key === request?.form);
  const answers = Object.entries(request?.answers ?? {}).map(([key, answer]) => [
    form?.fields.find((field) => field.key === key)?.label ?? key,
    answer,
  ]);
  return (
    <FormDialog
      size="md"
      title={request ? `Request #${request.number}` : "New request"}
      description={request?.requester && `From ${request.requester}`}
      action={request ? "Save" : "Create"}
      error={create.error ?? update.error}
      busy={create.isPending || update.isPending}
      disabled={!canWrite || Object.keys(change).length === 0}
      onClose={onClose}
      onSubmit={() =>
        request ? update.mutate({ id: request.id, ...change }) : create.mutate({ ...change, title: shown.title })
      }
    >
      <fieldset disabled={!canWrite} className="grid min-w-0 gap-4 sm:grid-cols-2">
        <Field label="Title" className="col-span-full">
          <Input required value={shown.title} onChange={(event) => set({ title: event.target.value })} />
        </Field>
        <Field label="Description" className="col-span-full">
          <Textarea value={shown.description ?? ""} onChange={(event) => set({ description: event.target.value })} />
        </Field>
        <Field label="Status">
          <Select value={shown.status ?? "new"} options={STATUSES} onChange={(status) => set({ status })} />
        </Field>
        <Field label="Priority">
          <Select
            value={shown.priority ?? ""}
            options={namedOptions("No priority", setup.priorities)}
            onChange={(id) => set({ priority: id || null })}
          />
        </Field>
        <Field label="Team">
          <Select
            value={shown.team ?? ""}
            options={namedOptions("No team", setup.teams)}
            onChange={(id) => set({ team: id || null })}
          />
        </Field>
        <Field label="Assignee">
          <Input value={shown.assignee ?? ""} onChange={(event) => set({ assignee: event.target.value || null })} />
        </Field>
        <FieldInputs
          fields={setup.fields}
          values={{ ...request?.fields, ...change.fields }}
          onChange={(values) =>
            set({
              fields: Object.fromEntries(
                Object.entries(values).filter(([key, value]) => value !== request?.fields[key]),
              ),
            })
          }
        />
        {request && request.checklist.length > 0 && (
          <div role="group" aria-label="Checklist" className="col-span-full space-y-1.5">
            <h3 className="font-medium">Checklist</h3>
            {request.checklist.map(({ text, done }, index) => (
              <Checkbox
                key={index}
                label={text}
                checked={check.isPending && check.variables.index === index ? check.variables.done : done}
                onChange={(next) => check.mutate({ id: request.id, index, done: next })}
              />
            ))}
          </div>
        )}
        {answers.length > 0 && (
          <div className="col-span-full rounded-lg bg-subtle p-3">
            <h3 className="mb-1 font-medium">{form?.name ?? "Answers"}</h3>
            <JsonView value={Object.fromEntries(answers)} />
          </div>
        )}
      </fieldset>
    </FormDialog>
  );
}
