import { type ReactNode, useEffect } from "react";
import { useOperationMutation } from "@/api";
import { ErrorNotice, Notice } from "@/ui/notice";
import { CONNECTION_AFFECTS } from "./shapes";

/** A service sends the browser back here after its own sign-in page. */
export function FinishSignIn(): ReactNode {
  const { mutate, error, isPending } = useOperationMutation("connections.finishSignIn", {
    refresh: CONNECTION_AFFECTS,
    done: "Signed in and connected.",
    inlineError: true,
  });
  useEffect(() => {
    const { state, code, iss, error: refusal } = Object.fromEntries(new URLSearchParams(location.search));
    if (!state) return;
    // The code works once, so a reload must not send it again.
    history.replaceState(null, "", location.pathname);
    mutate({ state, code, iss, error: refusal });
  }, [mutate]);
  return isPending ? <Notice tone="accent">Finishing the sign-in…</Notice> : <ErrorNotice error={error} />;
}
