"use client";

import Link from "next/link";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useSessionQuery } from "@/api/session";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { Notice } from "@/ui/notice";
import { AuthCard, AuthForm } from "./auth-card";
import { enter } from "./enter";
import { SingleSignOn } from "./single-sign-on";

export function SignIn(): ReactNode {
  const query = useSearchParams();
  const auth = useSessionQuery().data?.auth;
  const signUp = (
    <>
      New to Heddle?{" "}
      <Link href={`/sign-up?${query}`} prefetch={false} className="link">
        Create an account
      </Link>
    </>
  );
  return (
    <AuthCard title="Sign in" footer={auth?.signUpOpen && signUp}>
      {query.has("reset") && <Notice tone="success">Your password is changed. Sign in with the new one.</Notice>}
      {query.has("error") && (
        <Notice tone="danger">Single sign-on did not finish. Try again, or ask your admin for an invitation.</Notice>
      )}
      <AuthForm action="Sign in" onSubmit={(fields) => enter("sign-in/email", fields)}>
        <Field label="Email">
          <Input name="email" type="email" autoComplete="username" required autoFocus className="h-9" />
        </Field>
        <Field label="Password">
          <Input name="password" type="password" autoComplete="current-password" required className="h-9" />
        </Field>
      </AuthForm>
      <Link href="/forgot-password" prefetch={false} className="link mx-auto block w-fit text-muted">
        Forgot your password?
      </Link>
      <SingleSignOn />
    </AuthCard>
  );
}
