import { type Role, SCOPES } from "../access/scopes.ts";
import { newId } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import { daysFromNow } from "../kernel/time.ts";
import { createKey } from "../keys/keys.ts";

export type KeyHolder = { tenantId: string; userId: string; token: string };

export async function createWorkspace(platform: Platform, name: string, ownerId: string): Promise<string> {
  const data = { id: newId("ws"), name, members: { create: { userId: ownerId, role: "owner" } } };
  return (await platform.db.systemClient.workspace.create({ data })).id;
}

/** For the operator: a workspace whose owner has no password, only a key that lasts a year. */
export async function createWorkspaceWithKey(platform: Platform, name: string): Promise<KeyHolder> {
  const { id } = await platform.db.systemClient.workspace.create({ data: { id: newId("ws"), name } });
  return addMemberWithKey(platform, id, { name: "Operator", role: "owner" });
}

export async function addMemberWithKey(
  platform: Platform,
  tenantId: string,
  { name, role, email, teams }: { name: string; role: Role; email?: string; teams?: string[] },
): Promise<KeyHolder> {
  const userId = newId("user");
  await platform.db.systemClient.user.create({
    data: {
      id: userId,
      name,
      email: email ?? `${userId}@heddle.invalid`,
      emailVerified: true,
      members: { create: { tenantId, role, teams } },
    },
  });
  const { token } = await createKey(platform, { tenantId, userId, name, scopes: SCOPES, expiresAt: daysFromNow(365) });
  return { tenantId, userId, token };
}
