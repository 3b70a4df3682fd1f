import { type Scope, SCOPE_DETAILS } from "@heddle/platform/access/scopes";
import { type ReactNode, useState } from "react";
import { useOperationMutation, useSession } from "@/api";
import { Button } from "@/ui/button";
import { CopyBlock } from "@/ui/copy";
import { Dialog, FormDialog } from "@/ui/dialog";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { Select } from "@/ui/select";
import { Checkbox } from "@/ui/toggles";

const LIFETIMES = [7, 30, 90, 365].map((days) => ({ value: String(days), label: `In ${days} days` }));

const PRESETS = {
  build: {
    label: "Build, publish and run workflows",
    allows: (scope: Scope) => /^(workflows|runs|catalog):|^(connections|workspace):read/.test(scope),
  },
  read: { label: "Only read", allows: (scope: Scope) => scope.endsWith(":read") },
  all: { label: "All that I can do", allows: () => true },
};
type Access = keyof typeof PRESETS | "chosen";

const ACCESS = [
  ...Object.entries(PRESETS).map(([value, { label }]) => ({ value: value as Access, label })),
  { value: "chosen" as Access, label: "Choose scopes…" },
];

export function NewKeyDialog({ onClose }: { onClose(): void }): ReactNode {
  const held = useSession().scopes;
  const [name, setName] = useState("");
  const [days, setDays] = useState("90");
  const [access, setAccess] = useState<Access>(held.includes("workflows:publish") ? "build" : "read");
  const [chosen, setChosen] = useState<Scope[]>([]);
  const scopes = access === "chosen" ? chosen : held.filter(PRESETS[access].allows);
  const create = useOperationMutation("keys.create", { refresh: ["keys"], inlineError: true });
  if (create.data) {
    return (
      <Dialog
        title="Copy your key now"
        description="It is not shown again."
        onClose={onClose}
        footer={
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
        }
      >
        <CopyBlock text={create.data.token} label="Copy the key" />
      </Dialog>
    );
  }
  return (
    <FormDialog
      title="New API key"
      action="Create"
      busy={create.isPending}
      error={create.error}
      disabled={scopes.length === 0}
      onClose={onClose}
      onSubmit={() => create.mutate({ name, scopes, expiresInDays: Number(days) })}
    >
      <div className="space-y-4">
        <Field label="Name" hint="Say what will use it.">
          <Input required value={name} onChange={(event) => setName(event.target.value)} />
        </Field>
        <Field label="Expires">
          <Select value={days} options={LIFETIMES} onChange={setDays} />
        </Field>
        <Field label="It may">
          <Select
            value={access}
            options={ACCESS}
            onChange={(next) => {
              setChosen(scopes);
              setAccess(next);
            }}
          />
        </Field>
        {access === "chosen" &&
          held.map((scope) => (
            <Checkbox
              key={scope}
              label={SCOPE_DETAILS[scope].description}
              hint={scope}
              className="mb-2"
              checked={chosen.includes(scope)}
              onChange={(on) => setChosen(on ? [...chosen, scope] : chosen.filter((other) => other !== scope))}
            />
          ))}
      </div>
    </FormDialog>
  );
}
