import type { Role } from "../access/scopes.ts";
import type { Platform } from "../kernel/platform.ts";

export type Member = {
  userId: string;
  name: string;
  email: string;
  emailVerified: boolean;
  role: Role;
  teams: string[];
  joinedAt: string;
};

export async function listMembers(platform: Platform, tenantId: string): Promise<Member[]> {
  const rows = await platform.db.tenant(tenantId, (tx) =>
    tx.member.findMany({ include: { user: true }, orderBy: { createdAt: "asc" } }),
  );
  return rows.map(({ user, role, teams, createdAt }) => ({
    userId: user.id,
    name: user.name,
    email: user.email,
    emailVerified: user.emailVerified,
    role: role as Role,
    teams,
    joinedAt: createdAt.toISOString(),
  }));
}
