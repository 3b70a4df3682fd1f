"use client";

import { SCOPE_DETAILS } from "@heddle/platform/access/scopes";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useSessionQuery } from "@/api/session";
import { Button, ButtonLink } from "@/ui/button";
import { ErrorNotice } from "@/ui/notice";
import { LoadingRows } from "@/ui/states";
import { Checkbox } from "@/ui/toggles";
import { authRequest } from "./actions";
import { AuthCard } from "./auth-card";
import { enter } from "./enter";

export function Consent(): ReactNode {
  const query = useSearchParams();
  const clientId = query.get("client_id");
  const asked = query.get("scope")?.split(" ") ?? [];
  const [withheld, setWithheld] = useState<string[]>([]);
  const session = useSessionQuery().data;
  const client = useQuery({
    queryKey: ["client", clientId],
    queryFn: () =>
      authRequest<{ client_name?: string }>(`oauth2/public-client?client_id=${encodeURIComponent(clientId!)}`),
    enabled: !!clientId && !!session?.user,
  });
  const decide = useMutation({
    mutationFn: (accept: boolean) =>
      enter("oauth2/consent", {
        accept,
        scope: asked.filter((scope) => !withheld.includes(scope)).join(" ") || undefined,
      }),
  });

  if (!session) return <LoadingRows />;
  if (!clientId || client.error) {
    return (
      <AuthCard title="This request cannot be used" description="Go back to your assistant, and connect it again." />
    );
  }
  if (!session.user) {
    return (
      <AuthCard title="Sign in first" description="An assistant asks for access to your workspace.">
        <ButtonLink href={`/sign-in${location.search}`} variant="primary" size="lg" className="w-full">
          Sign in
        </ButtonLink>
      </AuthCard>
    );
  }
  if (!client.data) return <LoadingRows />;

  const offered = session.scopes.filter((scope) => asked.includes(scope));
  const returnsTo = URL.parse(query.get("redirect_uri") ?? "");
  const busy = decide.isPending || decide.isSuccess;
  return (
    <AuthCard
      title={`Let ${client.data.client_name ?? "this assistant"} use ${session.workspace?.name}?`}
      description={`It will act as ${session.user.email}, and may:`}
      footer="You can revoke this at any time, in Settings."
    >
      <div className="space-y-2">
        {offered.map((scope) => (
          <Checkbox
            key={scope}
            label={SCOPE_DETAILS[scope].description}
            checked={!withheld.includes(scope)}
            onChange={(on) => setWithheld(on ? withheld.filter((other) => other !== scope) : [...withheld, scope])}
          />
        ))}
      </div>
      <p className="rounded-lg bg-subtle p-3 text-muted">
        An assistant chooses its own name. Allow this only if you just asked to connect, and you trust{" "}
        <strong className="font-medium text-fg">{returnsTo?.host || returnsTo?.protocol}</strong>, where you go next.
      </p>
      <ErrorNotice error={decide.error} />
      <div className="grid grid-cols-2 gap-2">
        <Button size="lg" disabled={busy} onClick={() => decide.mutate(false)}>
          Deny
        </Button>
        <Button
          size="lg"
          variant="primary"
          disabled={busy || offered.every((scope) => withheld.includes(scope))}
          onClick={() => decide.mutate(true)}
        >
          Allow
        </Button>
      </div>
    </AuthCard>
  );
}
