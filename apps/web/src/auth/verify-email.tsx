"use client";

import { useMutation } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useSessionQuery } from "@/api/session";
import { Button, ButtonLink } from "@/ui/button";
import { toast } from "@/ui/toast";
import { authRequest } from "./actions";
import { AuthCard } from "./auth-card";

export function SendVerification({
  email,
  callbackURL = "/verify-email",
}: {
  email: string;
  callbackURL?: string;
}): ReactNode {
  const send = useMutation({
    mutationFn: () => authRequest("send-verification-email", { email, callbackURL }),
    onSuccess: () => toast.success(`A link is on its way to ${email}.`),
    onError: (error) => toast.error(error.message),
  });
  return (
    <Button loading={send.isPending} onClick={() => send.mutate()}>
      Send a new link
    </Button>
  );
}

export function VerifyEmail(): ReactNode {
  const query = useSearchParams();
  const failed = query.has("error");
  const session = useSessionQuery().data;
  if (!session) return null;
  const { user } = session;
  const [title, description] =
    user?.emailVerified || (!user && !failed && !query.has("sent"))
      ? ["Your email is confirmed", "You can carry on."]
      : failed
        ? ["This link no longer works", "It has expired. You can send a new one once you are signed in."]
        : ["Confirm your email", `Open the link that was sent to ${user?.email ?? "you"}.`];
  return (
    <AuthCard title={title} description={description}>
      <div className="flex gap-2">
        <ButtonLink href="/" variant="primary">
          Go to Heddle
        </ButtonLink>
        {user && !user.emailVerified && <SendVerification email={user.email} />}
      </div>
    </AuthCard>
  );
}
