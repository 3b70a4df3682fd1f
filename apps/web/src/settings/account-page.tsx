"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { refresh, useSession } from "@/api";
import { authRequest } from "@/auth/actions";
import { SHORTEST_PASSWORD } from "@/auth/new-password-field";
import { SendVerification } from "@/auth/verify-email";
import { Section } from "@/shell/page";
import { Field } from "@/ui/field";
import { FormCard } from "@/ui/form-card";
import { Input } from "@/ui/input";
import { Notice } from "@/ui/notice";
import { toast } from "@/ui/toast";

export function AccountPage(): ReactNode {
  const { user, auth } = useSession();
  const [name, setName] = useState(user.name);
  const save = useMutation({
    mutationFn: () => authRequest("update-user", { name: name.trim() }).then(() => refresh("session", "members")),
    onSuccess: () => toast.success("Your name is saved."),
  });
  return (
    <>
      <Section title="Your account">
        {!user.emailVerified && auth.mail && (
          <Notice
            tone="warning"
            title="Your email address is not confirmed"
            action={<SendVerification email={user.email} />}
          />
        )}
        <FormCard busy={save.isPending} error={save.error} onSubmit={save.mutate}>
          <div className="grid gap-4 sm:grid-cols-2">
            <Field label="Name">
              <Input required autoComplete="name" value={name} onChange={(event) => setName(event.target.value)} />
            </Field>
            <Field label="Email">
              <Input disabled value={user.email} />
            </Field>
          </div>
        </FormCard>
      </Section>
      <ChangePassword />
    </>
  );
}

const NO_PASSWORDS = { currentPassword: "", newPassword: "" };

function ChangePassword(): ReactNode {
  const [passwords, setPasswords] = useState(NO_PASSWORDS);
  const change = useMutation({
    mutationFn: () => authRequest("change-password", { ...passwords, revokeOtherSessions: true }),
    onSuccess() {
      setPasswords(NO_PASSWORDS);
      toast.success("Your password is changed.");
    },
  });
  return (
    <Section title="Password" description="Changing it signs you out everywhere else.">
      <FormCard action="Change password" busy={change.isPending} error={change.error} onSubmit={change.mutate}>
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Current password">
            <Input
              type="password"
              required
              autoComplete="current-password"
              value={passwords.currentPassword}
              onChange={(event) => setPasswords({ ...passwords, currentPassword: event.target.value })}
            />
          </Field>
          <Field label="New password" hint={`At least ${SHORTEST_PASSWORD} characters.`}>
            <Input
              type="password"
              required
              minLength={SHORTEST_PASSWORD}
              autoComplete="new-password"
              value={passwords.newPassword}
              onChange={(event) => setPasswords({ ...passwords, newPassword: event.target.value })}
            />
          </Field>
        </div>
      </FormCard>
    </Section>
  );
}
