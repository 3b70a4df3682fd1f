import type { OperationOutput } from "@/api";
import { toast } from "@/ui/toast";

/** It stays until it is closed, since the admin may not have meant to stop anything. */
export function warnOfStopped({ stopped = [] }: Partial<Pick<OperationOutput<"members.remove">, "stopped">>): void {
  if (stopped.length === 0) return;
  toast.warning(`This has stopped ${new Intl.ListFormat("en").format(stopped.map(({ name }) => `“${name}”`))}.`, {
    description: "A workflow can use only the connections that its publisher may use. See the inbox.",
    duration: Infinity,
    closeButton: true,
  });
}
