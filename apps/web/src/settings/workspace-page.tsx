"use client";

import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, useCan, useOperationMutation, useSession } from "@/api";
import { Section } from "@/shell/page";
import { Button, buttonClass } from "@/ui/button";
import { useConfirm } from "@/ui/confirm";
import { FormDialog } from "@/ui/dialog";
import { Field } from "@/ui/field";
import { FormCard } from "@/ui/form-card";
import { Input } from "@/ui/input";
import { Row, Rows } from "@/ui/rows";

const goHome = (): void => location.assign("/");

export function WorkspacePage(): ReactNode {
  const { workspace, scopes } = useSession();
  const [name, setName] = useState(workspace.name);
  const [deleting, setDeleting] = useState(false);
  const confirm = useConfirm();
  const rename = useOperationMutation("workspace.rename", {
    refresh: ["session"],
    done: "The workspace is renamed.",
    inlineError: true,
  });
  const leave = (): void =>
    confirm({
      title: `Leave ${workspace.name}?`,
      description: "You need a new invitation to come back.",
      action: "Leave",
      run: () => api("members.leave", {}).then(goHome),
    });
  return (
    <>
      <Section title="Workspace">
        <FormCard
          readOnly={!useCan("workspace:write")}
          busy={rename.isPending}
          error={rename.error}
          onSubmit={() => rename.mutate({ name })}
        >
          <Field label="Name">
            <Input required value={name} onChange={(event) => setName(event.target.value)} />
          </Field>
        </FormCard>
      </Section>
      <Section title="Data and membership">
        <Rows>
          {scopes.includes("workspace:export") && (
            <Row
              title="Export everything"
              detail="Workflows, runs, members and settings in one file, with no credentials."
            >
              <a download href={`/api/workspace/export?workspace=${workspace.id}`} className={buttonClass()}>
                <Download />
                Export
              </a>
            </Row>
          )}
          <Row title="Leave this workspace" detail="Your workflows stay, and your API keys stop working.">
            <Button onClick={leave}>Leave</Button>
          </Row>
          {scopes.includes("workspace:delete") && (
            <Row
              title="Delete this workspace"
              detail="Stops every workflow and deletes all of its data, for every member."
            >
              <Button variant="danger" onClick={() => setDeleting(true)}>
                Delete
              </Button>
            </Row>
          )}
        </Rows>
      </Section>
      {deleting && <DeleteDialog name={workspace.name} onClose={() => setDeleting(false)} />}
    </>
  );
}

function DeleteDialog({ name, onClose }: { name: string; onClose(): void }): ReactNode {
  const [typed, setTyped] = useState("");
  const remove = useOperationMutation("workspace.delete", { inlineError: true, onSuccess: goHome });
  // Keyboards differ in which apostrophe they type.
  const matches = typed.trim().replaceAll("’", "'") === name.replaceAll("’", "'");
  return (
    <FormDialog
      title={`Delete ${name}?`}
      description="Every workflow, run, connection and file in it is deleted. This cannot be undone."
      action="Delete for good"
      danger
      disabled={!matches}
      busy={remove.isPending || remove.isSuccess}
      error={remove.error}
      onClose={onClose}
      onSubmit={() => remove.mutate({ name })}
    >
      <Field label="Type the workspace's name to confirm">
        <Input autoComplete="off" value={typed} onChange={(event) => setTyped(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
