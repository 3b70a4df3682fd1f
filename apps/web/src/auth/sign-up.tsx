"use client";

import Link from "next/link";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useSessionQuery } from "@/api/session";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { AuthCard, AuthForm } from "./auth-card";
import { signUp } from "./enter";
import { NewPasswordField } from "./new-password-field";
import { SingleSignOn } from "./single-sign-on";

export function SignUp(): ReactNode {
  const query = useSearchParams();
  const auth = useSessionQuery().data?.auth;
  const signIn = (
    <>
      Have an account?{" "}
      <Link href={`/sign-in?${query}`} prefetch={false} className="link">
        Sign in
      </Link>
    </>
  );
  if (auth && !auth.signUpOpen) {
    return (
      <AuthCard
        title="Sign-up is by invitation"
        description="Ask an admin of your workspace to invite you, then open the link that they send."
        footer={signIn}
      />
    );
  }
  return (
    <AuthCard
      title="Create your account"
      description="Describe a chore, and get a workflow that is checked and rehearsed before it runs."
      footer={!auth?.firstAccount && signIn}
    >
      <AuthForm action="Create account" onSubmit={(fields) => signUp(fields)}>
        <Field label="Name">
          <Input name="name" autoComplete="name" required autoFocus className="h-9" />
        </Field>
        <Field label="Email">
          <Input name="email" type="email" autoComplete="username" required className="h-9" />
        </Field>
        <NewPasswordField name="password" label="Password" />
      </AuthForm>
      <SingleSignOn />
    </AuthCard>
  );
}
