import type { Role } from "../access/scopes.ts";
import { recordAudit } from "../audit/record.ts";
import { hashToken, newId, newToken } from "../kernel/ids.ts";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { createRateLimiter } from "../kernel/rate-limit.ts";
import { DAY_MS, daysFromNow } from "../kernel/time.ts";
import type { OperationContext } from "../operations/define.ts";
import { OperationError } from "../operations/error.ts";

const VALID_DAYS = 7;

export type InvitationInfo = {
  workspaceName: string;
  email: string;
  role: Role;
  invitedBy: string;
  hasAccount: boolean;
};

// By person rather than by workspace, or the operator's mail would be anyone's to send spam with.
const invitationLimit = perPlatform(() => createRateLimiter({ count: 200, windowMs: DAY_MS, what: "invitations" }));

/** Inviting an address again replaces its earlier link. */
export async function invite(
  { platform, principal, tenantId }: OperationContext,
  { email, role }: { email: string; role: Role },
): Promise<{ id: string; url: string; mailed: boolean }> {
  invitationLimit(platform).take(principal.userId);
  const token = newToken();
  const details = {
    role,
    tokenHash: hashToken(token),
    invitedBy: principal.userId,
    expiresAt: daysFromNow(VALID_DAYS),
  };

  const { id, workspace } = await platform.db.tenant(tenantId, async (tx) => {
    if (await tx.member.count({ where: { user: { email } } })) {
      throw new OperationError("conflict", `${email} is already a member. Change their role instead.`);
    }
    const row = await tx.invitation.upsert({
      where: { tenantId_email: { tenantId, email } },
      create: { id: newId("inv"), tenantId, email, ...details },
      update: details,
    });
    return { id: row.id, workspace: await tx.workspace.findFirstOrThrow() };
  });

  const url = `${platform.settings.publicUrl}/invitation?id=${token}`;
  const text = `${principal.name} invited you to the workspace "${workspace.name}", with the role ${role}.\n\n${url}\n\nThe link works for ${VALID_DAYS} days.`;
  try {
    await platform.mail.send({ to: email, subject: "You are invited to a Heddle workspace", text });
    return { id, url, mailed: platform.mail.configured };
  } catch (error) {
    platform.log.error({ err: error }, "An invitation was not mailed");
    return { id, url, mailed: false };
  }
}

export async function describeInvitation({ db }: Platform, token: string): Promise<InvitationInfo> {
  const { rows } = await db.systemPool.query<InvitationInfo>(
    `SELECT w.name AS "workspaceName", i.email, i.role, p.name AS "invitedBy",
            EXISTS (SELECT FROM person WHERE email = i.email) AS "hasAccount"
     FROM invitation i JOIN workspace w ON w.id = i.tenant_id JOIN person p ON p.id = i.invited_by
     WHERE i.token_hash = $1 AND i.expires_at > now()`,
    [hashToken(token)],
  );
  if (!rows[0]) throw lapsed();
  return rows[0];
}

/** Gives the id of the workspace that was joined. */
export async function acceptInvitation(
  platform: Platform,
  user: { id: string; name: string; email: string },
  token: string,
): Promise<string> {
  const { tenantId, role } = await platform.db.system(async (tx) => {
    const where = { tokenHash: hashToken(token), expiresAt: { gt: new Date() } };
    const invitation = await tx.invitation.findFirst({ where });
    if (!invitation) throw lapsed();
    if (invitation.email !== user.email.toLowerCase()) {
      throw new OperationError("forbidden", `This invitation is for ${invitation.email}. Sign in with that address.`);
    }
    if ((await tx.invitation.deleteMany({ where })).count === 0) throw lapsed();
    const data = { tenantId: invitation.tenantId, userId: user.id, role: invitation.role };
    await tx.member.createMany({ data, skipDuplicates: true });
    return invitation;
  });
  const actor = { tenantId, userId: user.id, name: user.name, via: "session" };
  await recordAudit(platform, actor, { action: "members.join", target: user.id, details: { email: user.email, role } });
  return tenantId;
}

function lapsed(): OperationError {
  return new OperationError("not_found", "This invitation has been used, withdrawn or has expired. Ask for a new one.");
}
