import { z } from "zod";
import { type Principal, requireScope } from "../access/principal.ts";
import { SCOPES } from "../access/scopes.ts";
import { announceAccessChange } from "../events/topics.ts";
import { daysFromNow } from "../kernel/time.ts";
import { listMembers } from "../members/members.ts";
import { defineOperation } from "../operations/define.ts";
import { notFound, OperationError } from "../operations/error.ts";
import { done, id, isoTime, label } from "../operations/shapes.ts";
import { createKey } from "./keys.ts";

const MAX_KEYS = 100;

const held = {
  id: z.string(),
  userId: z.string(),
  ownerName: z.string(),
  scopes: z.array(z.string()),
  createdAt: isoTime,
};

/** Admins look after everybody's keys; others, their own. */
function visibleTo({ scopes, userId }: Principal): { userId?: string } {
  return scopes.includes("members:write") ? {} : { userId };
}

const list = defineOperation({
  name: "keys.list",
  description: "Your API keys, and the assistants that you signed in. Admins see everybody's.",
  scope: "keys:write",
  method: "GET",
  path: "/keys",
  input: z.object({}),
  output: z.object({
    keys: z.array(
      z.object({ ...held, name: z.string(), prefix: z.string(), expiresAt: isoTime, lastUsedAt: isoTime.nullable() }),
    ),
    grants: z.array(z.object({ ...held, clientName: z.string() })),
  }),
  async handler({ platform, principal, tenantId }) {
    const query = { where: visibleTo(principal), orderBy: { createdAt: "desc" } } as const;
    const { keys, grants } = await platform.db.tenant(tenantId, async (tx) => ({
      keys: await tx.apiKey.findMany(query),
      grants: await tx.oauthConsent.findMany(query),
    }));
    const clients = await platform.db.systemClient.oauthClient.findMany({
      where: { clientId: { in: grants.map((grant) => grant.clientId) } },
    });
    const names = new Map((await listMembers(platform, tenantId)).map((member) => [member.userId, member.name]));
    const common = (row: { userId: string; createdAt: Date }): { ownerName: string; createdAt: string } => ({
      ownerName: names.get(row.userId) ?? "",
      createdAt: row.createdAt.toISOString(),
    });

    return {
      keys: keys.map((key) => ({
        ...key,
        ...common(key),
        expiresAt: key.expiresAt.toISOString(),
        lastUsedAt: key.lastUsedAt?.toISOString() ?? null,
      })),
      grants: grants.map((grant) => ({
        ...grant,
        ...common(grant),
        clientName: clients.find((client) => client.clientId === grant.clientId)?.name ?? "An unnamed assistant",
      })),
    };
  },
});

const create = defineOperation({
  name: "keys.create",
  description: "Make an API key. Its token is shown once. A key made with a key cannot exceed or outlive it.",
  scope: "keys:write",
  method: "POST",
  path: "/keys",
  input: z.object({
    name: label,
    scopes: z.array(z.enum(SCOPES)).min(1).max(SCOPES.length).optional().describe("By default, all of yours."),
    expiresInDays: z.int().min(1).max(365).default(90),
  }),
  output: z.object({ id: z.string(), token: z.string(), expiresAt: isoTime }),
  audit: ({ name, scopes }, { expiresAt }) => ({ name, scopes, expiresAt }),
  async handler({ platform, principal, tenantId }, { name, scopes = principal.scopes, expiresInDays }) {
    for (const scope of scopes) requireScope(principal, scope);
    const { userId } = principal;
    if ((await platform.db.tenant(tenantId, (tx) => tx.apiKey.count({ where: { userId } }))) >= MAX_KEYS) {
      throw new OperationError("conflict", `You have ${MAX_KEYS} keys already. Revoke one first.`);
    }
    const expiresAt = new Date(Math.min(+daysFromNow(expiresInDays), +(principal.expiresAt ?? Infinity)));
    const key = await createKey(platform, { tenantId, userId, name, scopes, expiresAt, parentId: principal.keyId });
    return { ...key, expiresAt: expiresAt.toISOString() };
  },
});

const revoke = defineOperation({
  name: "keys.revoke",
  description: "Revoke an API key with the keys that it made, or an assistant's sign-in with all its tokens.",
  scope: "keys:write",
  method: "DELETE",
  path: "/keys/{id}",
  input: z.object({ id }),
  output: done,
  async handler({ platform, principal, tenantId }, input) {
    const where = { id: input.id, ...visibleTo(principal) };
    const count = await platform.db.tenant(
      tenantId,
      async (tx) => (await tx.apiKey.deleteMany({ where })).count + (await tx.oauthConsent.deleteMany({ where })).count,
    );
    if (count === 0) throw notFound("key");
    announceAccessChange(platform, tenantId);
    return { ok: true as const };
  },
});

export const keyOperations = [list, create, revoke];
