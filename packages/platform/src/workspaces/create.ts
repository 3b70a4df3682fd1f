import { type Role, SCOPES } from "../access/scopes.ts";
import type { Transaction } from "../database/database.ts";
import { newId } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import { daysFromNow } from "../kernel/time.ts";
import { createKey } from "../keys/keys.ts";
import { OperationError } from "../operations/error.ts";

export type KeyHolder = { tenantId: string; userId: string; token: string };

const MAX_OWNED = 20;

type Person = { id: string; name: string };

export function createWorkspace(platform: Platform, owner: Person, name: string): Promise<string> {
  return asOnlyCreator(platform, owner, async (tx) => {
    if ((await tx.member.count({ where: { userId: owner.id, role: "owner" } })) >= MAX_OWNED) {
      throw new OperationError("conflict", `You own ${MAX_OWNED} workspaces already. Delete or leave one first.`);
    }
    return insertWorkspace(tx, owner, name);
  });
}

export function ensureWorkspace(platform: Platform, owner: Person): Promise<void> {
  return asOnlyCreator(platform, owner, async (tx) => {
    if (await tx.member.count({ where: { userId: owner.id } })) return;
    const firstName = owner.name.trim().split(/\s+/)[0];
    await insertWorkspace(tx, owner, firstName ? `${firstName}’s workspace` : "My workspace");
  });
}

/** A first page load sends several requests at once, and each finds no workspace. */
function asOnlyCreator<Result>(
  platform: Platform,
  owner: Person,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return platform.db.system(async (tx) => {
    await tx.$executeRaw`SELECT FROM person WHERE id = ${owner.id} FOR NO KEY UPDATE`;
    return work(tx);
  });
}

async function insertWorkspace(tx: Transaction, owner: Person, name: string): Promise<string> {
  const tenantId = newId("ws");
  await tx.workspace.create({ data: { id: tenantId, name, members: { create: { userId: owner.id, role: "owner" } } } });
  const actor = { actorId: owner.id, actorName: owner.name, via: "session" };
  await tx.auditEntry.create({
    data: { tenantId, ...actor, action: "workspace.create", details: JSON.stringify({ name }) },
  });
  return tenantId;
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
