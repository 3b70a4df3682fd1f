import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, refresh, useOperationMutation } from "@/api";
import { Section } from "@/shell/page";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { MenuItem, MoreMenu } from "@/ui/menu";
import { NameDialog } from "@/ui/name-dialog";
import { Row, Rows } from "@/ui/rows";
import { FieldEditor } from "./field-editor";
import { useRemoval } from "./removal";
import { blankField, type DeskField, type DeskSetup, FIELD_TYPES, finishField } from "./shapes";

const NONE = <p className="px-4 py-3 text-muted">None yet.</p>;

export function Setup({ setup }: { setup: DeskSetup }): ReactNode {
  return (
    <>
      <div className="grid gap-8 md:grid-cols-2 md:*:min-w-0">
        <NamedList kind="team" title="Teams" description="Who requests are assigned to." items={setup.teams} />
        <NamedList
          kind="priority"
          title="Priorities"
          description="The most urgent comes first."
          items={setup.priorities}
        />
      </div>
      <CustomFields fields={setup.fields} />
    </>
  );
}

type NamedProps = { kind: "team" | "priority"; title: string; description: string; items: DeskSetup["teams"] };

function NamedList({ kind, title, description, items }: NamedProps): ReactNode {
  const [editing, setEditing] = useState<{ id?: string; name: string }>();
  const remove = useRemoval();
  const move = useOperationMutation("desk.savePriority", { refresh: ["desk"] });
  const add = (
    <Button icon={<Plus />} onClick={() => setEditing({ name: "" })}>
      Add a {kind}
    </Button>
  );
  return (
    <Section title={title} description={description} actions={add}>
      <Rows empty={NONE}>
        {items.map(({ id, name }, position) => (
          <Row key={id} title={name}>
            <MoreMenu label={`More for ${name}`}>
              <MenuItem onSelect={() => setEditing({ id, name })}>Rename</MenuItem>
              {kind === "priority" && position > 0 && (
                <MenuItem onSelect={() => move.mutate({ id, name, position: position - 1 })}>Move up</MenuItem>
              )}
              <MenuItem danger onSelect={() => remove(kind, id, name)}>
                Remove
              </MenuItem>
            </MoreMenu>
          </Row>
        ))}
      </Rows>
      {editing && (
        <NameDialog
          title={editing.id ? `Rename the ${kind}` : `New ${kind}`}
          action="Save"
          initial={editing.name}
          onClose={() => setEditing(undefined)}
          onSave={(name) =>
            api(kind === "team" ? "desk.saveTeam" : "desk.savePriority", { id: editing.id, name }).then(() =>
              refresh("desk"),
            )
          }
        />
      )}
    </Section>
  );
}

function CustomFields({ fields }: { fields: DeskField[] }): ReactNode {
  const [editing, setEditing] = useState<DeskField>();
  const remove = useRemoval();
  const save = useOperationMutation("desk.saveField", {
    refresh: ["desk"],
    inlineError: true,
    onSuccess: () => close(),
  });
  function close(): void {
    setEditing(undefined);
    save.reset();
  }
  const add = (
    <Button icon={<Plus />} onClick={() => setEditing(blankField())}>
      Add a field
    </Button>
  );
  return (
    <Section
      title="Custom fields"
      description="Every request has these, and workflows can read and set them."
      actions={add}
    >
      <Rows empty={NONE}>
        {fields.map((field) => (
          <Row
            key={field.key}
            title={field.label}
            badges={field.required && <Badge>Required</Badge>}
            detail={field.options.join(", ") || FIELD_TYPES.find(({ value }) => value === field.type)?.label}
          >
            <MoreMenu label={`More for ${field.label}`}>
              <MenuItem onSelect={() => setEditing(field)}>Edit</MenuItem>
              <MenuItem danger onSelect={() => remove("field", field.key, field.label)}>
                Remove
              </MenuItem>
            </MoreMenu>
          </Row>
        ))}
      </Rows>
      {editing && (
        <FormDialog
          title={editing.key ? "Edit the field" : "New field"}
          action="Save"
          error={save.error}
          busy={save.isPending}
          onClose={close}
          onSubmit={() => save.mutate(finishField(editing, fields))}
        >
          <FieldEditor field={editing} onChange={setEditing} />
        </FormDialog>
      )}
    </Section>
  );
}
