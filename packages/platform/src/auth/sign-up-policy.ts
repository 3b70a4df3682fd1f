import { hashToken } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import { isLocalOnly } from "./origins.ts";

export async function signUpState({ settings, db }: Platform): Promise<{ signUpOpen: boolean; firstAccount: boolean }> {
  const firstAccount = (await db.systemPool.query("SELECT FROM login_account LIMIT 1")).rowCount === 0;
  const policy = settings.signUp ?? (isLocalOnly(settings) ? "open" : "invited");
  return { signUpOpen: firstAccount || policy === "open", firstAccount };
}

/** Where sign-up is closed, it takes an invitation: its link, or its address as proven by the OIDC provider. */
export async function maySignUp(
  platform: Platform,
  person: { email: string; emailVerified: boolean },
  invitationToken: string | undefined,
): Promise<boolean> {
  if ((await signUpState(platform)).signUpOpen) return true;
  const proof = person.emailVerified ? {} : { tokenHash: hashToken(invitationToken ?? "") };
  const where = { email: person.email.toLowerCase(), expiresAt: { gt: new Date() }, ...proof };
  return (await platform.db.systemClient.invitation.count({ where })) > 0;
}
