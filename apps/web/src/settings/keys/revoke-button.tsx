import type { ReactNode } from "react";
import { api, refresh } from "@/api";
import { Button } from "@/ui/button";
import { useConfirm } from "@/ui/confirm";

/** For an API key, or an assistant's sign-in. */
export function RevokeButton({ id, name }: { id: string; name: string }): ReactNode {
  const confirm = useConfirm();
  const ask = (): void =>
    confirm({
      title: `Revoke “${name}”?`,
      description: "Whatever uses it is refused from now on.",
      action: "Revoke",
      run: () => api("keys.revoke", { id }).then(() => refresh("keys")),
    });
  return (
    <Button size="sm" aria-label={`Revoke ${name}`} onClick={ask}>
      Revoke
    </Button>
  );
}
