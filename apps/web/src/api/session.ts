import type { Scope, SessionInfo } from "@heddle/platform";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { createContext, use } from "react";
import { request, tab } from "./request";

export type Session = SessionInfo & {
  user: NonNullable<SessionInfo["user"]>;
  workspace: NonNullable<SessionInfo["workspace"]>;
};

export const SessionContext = createContext<Session | null>(null);

async function loadSession(): Promise<SessionInfo> {
  const session = await request<SessionInfo>("/api/session");
  tab.workspaceId ??= session.workspace?.id;
  // The person has left this tab's workspace, or it was deleted.
  if (session.workspace && session.workspace.id !== tab.workspaceId) location.assign("/");
  return session;
}

/** For pages that a stranger can see. */
export function useSessionQuery(): UseQueryResult<SessionInfo> {
  return useQuery({ queryKey: ["session"], queryFn: loadSession, staleTime: 10_000 });
}

/** For pages inside the shell, which draws nothing until someone is signed in. */
export function useSession(): Session {
  return use(SessionContext)!;
}

/** Only decides what to offer: the server checks every call itself. */
export function useCan(scope: Scope): boolean {
  return useSession().scopes.includes(scope);
}
