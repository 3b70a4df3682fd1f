import { useMutation } from "@tanstack/react-query";
import { createContext, type ReactNode, use, useState } from "react";
import { FormDialog } from "./dialog";

export type Confirmation = {
  title: string;
  description: string;
  action: string;
  /** The action loses nothing, so its button is not red. */
  safe?: boolean;
  run(): Promise<unknown>;
};

const ConfirmContext = createContext<((confirmation: Confirmation) => void) | null>(null);

/** Asks before something that cannot be undone, and shows its progress and any failure. */
export function useConfirm(): (confirmation: Confirmation) => void {
  return use(ConfirmContext)!;
}

export function ConfirmProvider({ children }: { children: ReactNode }): ReactNode {
  const [asked, setAsked] = useState<Confirmation>();
  return (
    <ConfirmContext value={setAsked}>
      {children}
      {asked && <ConfirmDialog {...asked} onClose={() => setAsked(undefined)} />}
    </ConfirmContext>
  );
}

function ConfirmDialog({ run, safe, ...props }: Confirmation & { onClose(): void }): ReactNode {
  const doing = useMutation({ mutationFn: run, onSuccess: props.onClose });
  return (
    <FormDialog {...props} danger={!safe} busy={doing.isPending} error={doing.error} onSubmit={() => doing.mutate()} />
  );
}
