import type { ReactNode } from "react";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";

const SHORTEST = 8;

export function NewPasswordField({ name, label }: { name: string; label: string }): ReactNode {
  return (
    <Field label={label} hint={`At least ${SHORTEST} characters.`}>
      <Input name={name} type="password" autoComplete="new-password" required minLength={SHORTEST} className="h-9" />
    </Field>
  );
}
