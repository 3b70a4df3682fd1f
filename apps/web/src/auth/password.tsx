"use client";

import Link from "next/link";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useSessionQuery } from "@/api/session";
import { ButtonLink } from "@/ui/button";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { authRequest } from "./actions";
import { AuthCard, AuthForm } from "./auth-card";
import { NewPasswordField } from "./new-password-field";

const BACK = (
  <Link href="/sign-in" prefetch={false} className="link">
    Back to sign-in
  </Link>
);

export function ForgotPassword(): ReactNode {
  const auth = useSessionQuery().data?.auth;
  const [sentTo, setSentTo] = useState<string>();
  async function ask({ email }: Record<string, string>): Promise<void> {
    await authRequest("request-password-reset", { email, redirectTo: "/reset-password" });
    setSentTo(email);
  }
  if (sentTo) {
    const description = auth?.mail
      ? `If ${sentTo} has an account, a link to choose a new password is on its way.`
      : `This server sends no email. If ${sentTo} has an account, the person who runs the server can give you the link.`;
    return (
      <AuthCard title={auth?.mail ? "Check your email" : "Ask for your link"} description={description} footer={BACK} />
    );
  }
  return (
    <AuthCard title="Forgot your password?" description="Get a link to choose a new one." footer={BACK}>
      <AuthForm action="Send the link" onSubmit={ask}>
        <Field label="Email">
          <Input name="email" type="email" autoComplete="username" required autoFocus className="h-9" />
        </Field>
      </AuthForm>
    </AuthCard>
  );
}

export function ResetPassword(): ReactNode {
  const token = useSearchParams().get("token");
  async function reset({ newPassword }: Record<string, string>): Promise<void> {
    await authRequest("reset-password", { newPassword, token });
    location.assign("/sign-in?reset=1");
  }
  if (!token) {
    return (
      <AuthCard title="This link no longer works" description="It has expired, or was used already." footer={BACK}>
        <ButtonLink href="/forgot-password" variant="primary" size="lg" className="w-full">
          Get a new link
        </ButtonLink>
      </AuthCard>
    );
  }
  return (
    <AuthCard title="Choose a new password" footer={BACK}>
      <AuthForm action="Change password" onSubmit={reset}>
        <NewPasswordField name="newPassword" label="New password" />
      </AuthForm>
    </AuthCard>
  );
}
