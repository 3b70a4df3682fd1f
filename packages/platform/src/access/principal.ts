import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { ASSISTANT_SCOPES, type Role, type Scope, SCOPE_DETAILS, scopesOf } from "./scopes.ts";

export type Via = "session" | "key" | "oauth" | "mcp" | "slack" | "builder" | "agent";

/** A member, acting in one workspace through one door. */
export type Principal = {
  tenantId: string;
  userId: string;
  name: string;
  email: string;
  role: Role;
  /** Never more than the role holds now. */
  scopes: Scope[];
  via: Via;
  /** When the key or token in use ends. */
  expiresAt?: Date;
  /** The API key in use. */
  keyId?: string;
};

/** The member with their present role, or null if they have left. `scopes` narrows what they may do. */
export async function principalFor(
  platform: Platform,
  tenantId: string,
  userId: string,
  { via, scopes }: { via: Via; scopes?: readonly string[] },
): Promise<Principal | null> {
  const { rows } = await platform.db.systemPool.query<{ name: string; email: string; role: Role }>({
    name: "principal",
    text: "SELECT name, email, role FROM member JOIN person ON person.id = user_id WHERE tenant_id = $1 AND user_id = $2",
    values: [tenantId, userId],
  });
  const member = rows[0];
  return member ? { ...member, tenantId, userId, via, scopes: scopesOf(member.role, scopes) } : null;
}

export function requireScope(principal: Principal, scope: Scope): void {
  if (principal.scopes.includes(scope)) return;
  throw new OperationError("forbidden", remedyFor(principal, scope), { scope });
}

function remedyFor({ role, via }: Principal, scope: Scope): string {
  if (!scopesOf(role).includes(scope)) {
    return `This needs the ${SCOPE_DETAILS[scope].role} role, and yours is ${role}. Ask someone who has it.`;
  }
  if (via === "mcp" && !ASSISTANT_SCOPES.includes(scope))
    return "An assistant may not do this. Ask the user to do it in Heddle.";
  return `This key or token lacks the scope ${scope}. Use one that has it.`;
}
