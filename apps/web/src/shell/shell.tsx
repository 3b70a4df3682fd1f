"use client";

import { usePathname } from "next/navigation";
import { type ReactNode, Suspense, useEffect } from "react";
import { type Session, SessionContext, useSessionQuery } from "@/api/session";
import { ConfirmProvider } from "@/ui/confirm";
import { ErrorState } from "@/ui/states";
import { Sidebar } from "./sidebar";

/** These need the width, so the sidebar shrinks to its icons. */
const CANVAS_PAGES = ["/workflow", "/run"];

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const { data, error, refetch } = useSessionQuery();
  const path = usePathname();
  const signedOut = data && !data.user;

  useEffect(() => {
    if (!signedOut) return;
    const here = location.pathname + location.search;
    const page = data.auth.firstAccount ? "/sign-up" : "/sign-in";
    location.replace(here === "/" ? page : `${page}?next=${encodeURIComponent(here)}`);
  }, [signedOut, data]);

  if (!data && error) {
    return (
      <main className="grid h-dvh place-items-center">
        <ErrorState error={error} onRetry={refetch} />
      </main>
    );
  }
  if (!data?.user || !data.workspace) return <main aria-busy className="h-dvh" />;
  return (
    <SessionContext value={data as Session}>
      <div className="flex h-dvh flex-col-reverse sm:flex-row">
        <Sidebar narrow={CANVAS_PAGES.includes(path)} />
        <main className="relative min-h-0 min-w-0 flex-1 overflow-hidden bg-surface sm:my-2 sm:mr-2 sm:rounded-lg sm:border sm:shadow-card">
          <ConfirmProvider>
            <Suspense>{children}</Suspense>
          </ConfirmProvider>
        </main>
      </div>
    </SessionContext>
  );
}
