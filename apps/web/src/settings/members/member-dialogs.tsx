import type { Role } from "@heddle/platform";
import { type ReactNode, useState } from "react";
import { useOperationMutation, useSession } from "@/api";
import { Button } from "@/ui/button";
import { CopyBlock } from "@/ui/copy";
import { Dialog, FormDialog } from "@/ui/dialog";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { Select } from "@/ui/select";
import { ROLE_NOTES, roleOptions } from "./roles";

export function InviteDialog({ onClose }: { onClose(): void }): ReactNode {
  const own = useSession().role!;
  const [email, setEmail] = useState("");
  const [role, setRole] = useState<Role>("editor");
  const invite = useOperationMutation("members.invite", { refresh: ["members"], inlineError: true });
  if (invite.data) {
    const { mailed, url } = invite.data;
    return (
      <Dialog
        title={mailed ? "The invitation is sent" : "Send them this link"}
        description={
          mailed ? `${email} has an email with this link.` : `No email was sent. The link works only for ${email}.`
        }
        onClose={onClose}
        footer={
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
        }
      >
        <CopyBlock text={url} label="Copy the link" />
      </Dialog>
    );
  }
  return (
    <FormDialog
      title="Invite someone"
      action="Invite"
      busy={invite.isPending}
      error={invite.error}
      onClose={onClose}
      onSubmit={() => invite.mutate({ email, role })}
    >
      <div className="space-y-4">
        <Field label="Email">
          <Input type="email" required value={email} onChange={(event) => setEmail(event.target.value)} />
        </Field>
        <Field label="Role" hint={ROLE_NOTES[role]}>
          <Select value={role} options={roleOptions(own)} onChange={setRole} />
        </Field>
      </div>
    </FormDialog>
  );
}

export function TeamsDialog(props: { userId: string; name: string; teams: string[]; onClose(): void }): ReactNode {
  const { userId, name, onClose } = props;
  const [text, setText] = useState(props.teams.join(", "));
  const update = useOperationMutation("members.update", {
    refresh: ["members"],
    inlineError: true,
    onSuccess: onClose,
  });
  const teams = text
    .split(",")
    .map((team) => team.trim())
    .filter(Boolean);
  return (
    <FormDialog
      title={`Teams of ${name}`}
      description="An approval that is addressed to a team can be decided by anyone in it."
      action="Save"
      busy={update.isPending}
      error={update.error}
      onClose={onClose}
      onSubmit={() => update.mutate({ userId, teams })}
    >
      <Field label="Teams" hint="Put commas between them.">
        <Input placeholder="Finance, Sales managers" value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
