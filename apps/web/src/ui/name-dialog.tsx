import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { FormDialog } from "./dialog";
import { Field } from "./field";
import { Input } from "./input";

type Props = {
  title: string;
  action: string;
  initial?: string;
  onSave(name: string): Promise<unknown>;
  onClose(): void;
};

export function NameDialog({ initial = "", onSave, ...props }: Props): ReactNode {
  const [name, setName] = useState(initial);
  const save = useMutation({ mutationFn: onSave, onSuccess: props.onClose });
  return (
    <FormDialog {...props} busy={save.isPending} disabled={!name.trim()} onSubmit={() => save.mutate(name.trim())}>
      <Field label="Name" error={save.error?.message}>
        <Input value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
