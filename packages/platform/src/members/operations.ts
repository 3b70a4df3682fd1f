import { z } from "zod";
import type { Principal } from "../access/principal.ts";
import { isAtLeast, type Role, ROLES } from "../access/scopes.ts";
import { alertStoppedWorkflows } from "../connections/publisher-access.ts";
import type { Transaction } from "../database/database.ts";
import { announceAccessChange } from "../events/topics.ts";
import { defineOperation, type OperationContext } from "../operations/define.ts";
import { notFound, OperationError } from "../operations/error.ts";
import { done, id, isoTime, label, stoppedWorkflows } from "../operations/shapes.ts";
import { invite } from "./invitations.ts";
import { listMembers } from "./members.ts";

const role = z.enum(ROLES);
const who = z.object({ ok: z.literal(true), email: z.string(), stopped: stoppedWorkflows });

const list = defineOperation({
  name: "members.list",
  description: "The members, with their roles and teams. Admins also see open invitations.",
  scope: "workspace:read",
  method: "GET",
  path: "/members",
  input: z.object({}),
  output: z.object({
    members: z.array(
      z.object({
        userId: z.string(),
        name: z.string(),
        email: z.string(),
        role,
        teams: z.array(z.string()),
        joinedAt: isoTime,
      }),
    ),
    invitations: z.array(z.object({ id: z.string(), email: z.string(), role, expiresAt: isoTime })),
  }),
  async handler({ platform, principal, tenantId }) {
    const open = { where: { expiresAt: { gt: new Date() } }, orderBy: { createdAt: "asc" } } as const;
    const invitations = principal.scopes.includes("members:write")
      ? await platform.db.tenant(tenantId, (tx) => tx.invitation.findMany(open))
      : [];
    return {
      members: await listMembers(platform, tenantId),
      invitations: invitations.map((row) => ({
        ...row,
        role: row.role as Role,
        expiresAt: row.expiresAt.toISOString(),
      })),
    };
  },
});

const inviteMember = defineOperation({
  name: "members.invite",
  description: "Invite someone by email. The link is also returned, for a server that sends no mail.",
  scope: "members:write",
  method: "POST",
  path: "/invitations",
  input: z.object({ email: z.string().trim().toLowerCase().max(254).pipe(z.email()), role }),
  output: z.object({ id: z.string(), url: z.string(), mailed: z.boolean() }),
  audit: (input) => input,
  async handler(context, input) {
    refuseAboveOwn(context.principal, input.role);
    return invite(context, input);
  },
});

const revokeInvitation = defineOperation({
  name: "members.revokeInvitation",
  description: "Withdraw an invitation.",
  scope: "members:write",
  method: "DELETE",
  path: "/invitations/{id}",
  input: z.object({ id }),
  output: done,
  async handler({ platform, tenantId }, where) {
    const { count } = await platform.db.tenant(tenantId, (tx) => tx.invitation.deleteMany({ where }));
    if (count === 0) throw notFound("invitation");
    return { ok: true as const };
  },
});

const update = defineOperation({
  name: "members.update",
  description: "Change a member's role or teams. Their keys and tokens follow at once.",
  scope: "members:write",
  method: "PATCH",
  path: "/members/{userId}",
  input: z.object({ userId: id, role: role.optional(), teams: z.array(label).max(50).optional() }),
  output: who,
  audit: ({ role, teams }, { email }) => ({ email, role, teams }),
  handler: (context, { userId, role, teams }) =>
    changeMember(context, userId, async (tx) => {
      await tx.member.updateMany({ where: { userId }, data: { role, teams: teams && [...new Set(teams)] } });
      if (!role) return;
      refuseAboveOwn(context.principal, role);
      // Otherwise a demoted admin could come back through an invitation of their own.
      const beyondThem = ROLES.filter((invited) => !isAtLeast(role, "admin") || !isAtLeast(role, invited));
      await tx.invitation.deleteMany({ where: { invitedBy: userId, role: { in: beyondThem } } });
    }),
});

const remove = defineOperation({
  name: "members.remove",
  description:
    "Remove a member, with their keys, tokens and invitations. Their workflows stay, but lose restricted connections.",
  scope: "members:write",
  method: "DELETE",
  path: "/members/{userId}",
  input: z.object({ userId: id }),
  output: who,
  audit: (_input, { email }) => ({ email }),
  handler: (context, { userId }) => changeMember(context, userId, (tx) => tx.member.deleteMany({ where: { userId } })),
});

const leave = defineOperation({
  name: "members.leave",
  description: "Leave the workspace. Your keys end with your membership.",
  scope: "keys:write",
  method: "POST",
  path: "/members/leave",
  input: z.object({}),
  output: who,
  handler(context) {
    const { userId } = context.principal;
    return changeMember(context, userId, (tx) => tx.member.deleteMany({ where: { userId } }));
  },
});

function refuseAboveOwn(principal: Principal, role: Role): void {
  if (isAtLeast(principal.role, role)) return;
  throw new OperationError("forbidden", "Only an owner can make, change or remove an owner. Ask one.");
}

async function changeMember(
  { platform, principal, tenantId }: OperationContext,
  userId: string,
  change: (tx: Transaction) => Promise<unknown>,
): Promise<z.output<typeof who>> {
  const email = await platform.db.tenant(tenantId, async (tx) => {
    // Two owners who step down at once must not both see the other still there.
    await tx.$executeRaw`SELECT FROM workspace FOR NO KEY UPDATE`;
    const member = await tx.member.findFirst({ where: { userId }, include: { user: true } });
    if (!member) throw notFound("member");
    refuseAboveOwn(principal, member.role as Role);
    await change(tx);
    if ((await tx.member.count({ where: { role: "owner" } })) === 0) {
      throw new OperationError("conflict", "A workspace needs an owner. Make someone else an owner first.");
    }
    return member.user.email;
  });
  announceAccessChange(platform, tenantId);
  return { ok: true, email, stopped: await alertStoppedWorkflows(platform, tenantId) };
}

export const memberOperations = [list, inviteMember, revokeInvitation, update, remove, leave];
