import type { ReactNode } from "react";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";

export const SHORTEST_PASSWORD = 8;

export function NewPasswordField({ name, label }: { name: string; label: string }): ReactNode {
  return (
    <Field label={label} hint={`At least ${SHORTEST_PASSWORD} characters.`}>
      <Input
        name={name}
        type="password"
        autoComplete="new-password"
        required
        minLength={SHORTEST_PASSWORD}
        className="h-9"
      />
    </Field>
  );
}
