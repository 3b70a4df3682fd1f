"use client";

import type { InvitationInfo } from "@heddle/platform";
import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { request } from "@/api/request";
import { useSessionQuery } from "@/api/session";
import { Button, ButtonLink } from "@/ui/button";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { Notice } from "@/ui/notice";
import { LoadingRows } from "@/ui/states";
import { signOut } from "./actions";
import { AuthCard, AuthForm } from "./auth-card";
import { signUp } from "./enter";
import { NewPasswordField } from "./new-password-field";

export function Invitation(): ReactNode {
  const id = useSearchParams().get("id") ?? "";
  const here = `/invitation?id=${encodeURIComponent(id)}`;
  const session = useSessionQuery().data;
  const { data, error } = useQuery({
    queryKey: ["invitation", id],
    queryFn: () => request<InvitationInfo>(`/api${here}`),
  });
  if (error) {
    const home = (
      <Link href="/" prefetch={false} className="link">
        Go to Heddle
      </Link>
    );
    return <AuthCard title="This invitation cannot be used" description={error.message} footer={home} />;
  }
  if (!data || !session) return <LoadingRows />;
  const { workspaceName, email, role, invitedBy, hasAccount } = data;
  const { user } = session;
  return (
    <AuthCard title={`Join ${workspaceName}`} description={`${invitedBy} invited ${email}, with the ${role} role.`}>
      {user && user.email.toLowerCase() !== email.toLowerCase() ? (
        <Notice tone="warning" action={<Button onClick={() => signOut(here)}>Sign out</Button>}>
          You are signed in as {user.email}. Sign out to accept this invitation.
        </Notice>
      ) : user ? (
        <AuthForm
          action="Accept the invitation"
          onSubmit={() => request("/api/invitation/accept", { id }).then(() => location.assign("/"))}
        />
      ) : hasAccount ? (
        <ButtonLink href={`/sign-in?next=${encodeURIComponent(here)}`} variant="primary" size="lg" className="w-full">
          Sign in to accept
        </ButtonLink>
      ) : (
        <AuthForm
          action="Create account and join"
          onSubmit={(fields) => signUp({ ...fields, email }, { "heddle-invitation": id })}
        >
          <Field label="Name">
            <Input name="name" autoComplete="name" required autoFocus className="h-9" />
          </Field>
          <NewPasswordField name="password" label="Password" />
        </AuthForm>
      )}
    </AuthCard>
  );
}
