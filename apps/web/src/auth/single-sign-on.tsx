import { useMutation } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useSessionQuery } from "@/api/session";
import { Button } from "@/ui/button";
import { ErrorNotice } from "@/ui/notice";
import { enter } from "./enter";
import { nextPage } from "./next-page";

export function SingleSignOn(): ReactNode {
  const oidc = useSessionQuery().data?.auth.oidc;
  const start = useMutation({
    mutationFn: () =>
      enter("sign-in/social", {
        provider: oidc?.providerId,
        callbackURL: nextPage(location.search, location.origin),
        errorCallbackURL: "/sign-in",
      }),
  });
  if (!oidc) return null;
  return (
    <div className="space-y-3 border-t pt-5">
      <Button size="lg" className="w-full" icon={<KeyRound />} loading={start.isPending} onClick={() => start.mutate()}>
        Continue with {oidc.name}
      </Button>
      <ErrorNotice error={start.error} />
    </div>
  );
}
