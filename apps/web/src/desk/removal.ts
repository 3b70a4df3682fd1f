import { api, type OperationInput, refresh } from "@/api";
import { useConfirm } from "@/ui/confirm";

type Kind = OperationInput<"desk.remove">["kind"];

export function useRemoval(): (kind: Kind, id: string, name: string) => void {
  const confirm = useConfirm();
  return (kind, id, name) =>
    confirm({
      title: `Remove the ${kind} “${name}”?`,
      description: "A published workflow that uses it is flagged, so that you can mend it.",
      action: "Remove",
      run: () => api("desk.remove", { kind, id }).then(() => refresh("desk")),
    });
}
