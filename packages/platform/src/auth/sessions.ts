import type { Principal } from "../access/principal.ts";
import { type Role, type Scope, scopesOf } from "../access/scopes.ts";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import type { Settings } from "../settings/settings.ts";
import { ensureWorkspace } from "../workspaces/create.ts";
import { signUpState } from "./sign-up-policy.ts";

export const OIDC_PROVIDER_ID = "oidc";

type User = { id: string; name: string; email: string; emailVerified: boolean };
type Membership = { id: string; name: string; role: Role };

export type Session = { id: string; user: User; workspace: Membership; workspaces: Membership[] };

/** What the web app asks for first, signed in or not. */
export type SessionInfo = {
  user: User | null;
  workspace: { id: string; name: string } | null;
  role: Role | null;
  scopes: Scope[];
  workspaces: Membership[];
  auth: {
    signUpOpen: boolean;
    firstAccount: boolean;
    oidc: { providerId: string; name: string } | null;
    mail: boolean;
  };
  live: "sse" | "pubnub";
  publicUrl: string;
};

/** Browsers share a host's cookies between its ports, so two servers on one machine need different names. */
export function cookiePrefix({ publicUrl }: Settings): string {
  return ["heddle", new URL(publicUrl).port].filter(Boolean).join("-");
}

export function sessionCookieName(settings: Settings): string {
  return `${settings.publicUrl.startsWith("https:") ? "__Secure-" : ""}${cookiePrefix(settings)}.session_token`;
}

/** One query, because it precedes every request of the web app. Someone with no workspace is given one. */
export async function findSession(platform: Platform, token: string, preferred?: string): Promise<Session | null> {
  const { rows } = await platform.db.systemPool.query<
    User & { sessionId: string; chosen: string | null; workspaces: Membership[] | null }
  >({
    name: "session",
    text: `SELECT s.id AS "sessionId", s.workspace_id AS chosen, p.id, p.name, p.email, p.email_verified AS "emailVerified",
             (SELECT json_agg(json_build_object('id', w.id, 'name', w.name, 'role', m.role) ORDER BY m.created_at)
              FROM member m JOIN workspace w ON w.id = m.tenant_id WHERE m.user_id = p.id) AS workspaces
           FROM login_session s JOIN person p ON p.id = s.user_id WHERE s.token = $1 AND s.expires_at > now()`,
    values: [token],
  });
  if (!rows[0]) return null;

  const { sessionId, chosen, workspaces, ...user } = rows[0];
  if (!workspaces) {
    await ensureWorkspace(platform, user);
    return findSession(platform, token);
  }
  const workspace =
    workspaces.find(({ id }) => id === preferred) ?? workspaces.find(({ id }) => id === chosen) ?? workspaces.at(-1)!;
  return { id: sessionId, user, workspace, workspaces };
}

/** A tab names the workspace that it shows, so that switching in another tab cannot redirect its changes. */
export function sessionPrincipal({ user, ...session }: Session, workspaceId = session.workspace.id): Principal {
  const { role } = membershipIn(session.workspaces, workspaceId);
  const { id: userId, name, email } = user;
  return { tenantId: workspaceId, userId, name, email, role, scopes: scopesOf(role), via: "session" };
}

function membershipIn(workspaces: Membership[], id: string): Membership {
  const membership = workspaces.find((workspace) => workspace.id === id);
  if (membership) return membership;
  throw new OperationError(
    "forbidden",
    "You are not a member of that workspace. Reload the page, or ask to be invited.",
  );
}

/** It grants nothing: membership is checked at each request. */
export async function chooseWorkspace(platform: Platform, session: Session, workspaceId: string): Promise<void> {
  await platform.db.systemClient.session.update({ where: { id: session.id }, data: { workspaceId } });
}

export async function describeSession(platform: Platform, session: Session | null): Promise<SessionInfo> {
  const { settings, mail } = platform;
  return {
    user: session?.user ?? null,
    workspace: session && { id: session.workspace.id, name: session.workspace.name },
    role: session?.workspace.role ?? null,
    scopes: session ? scopesOf(session.workspace.role) : [],
    workspaces: session?.workspaces ?? [],
    auth: {
      ...(await signUpState(platform)),
      oidc: settings.oidcIssuer ? { providerId: OIDC_PROVIDER_ID, name: settings.oidcLabel } : null,
      mail: mail.configured,
    },
    live: settings.pubnubSecretKey ? "pubnub" : "sse",
    publicUrl: settings.publicUrl,
  };
}
