import { APIError } from "better-auth/api";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth } from "better-auth/minimal";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import type { BetterAuthPlugin } from "better-auth/types";
import type { Platform } from "../kernel/platform.ts";
import { DAY_MS } from "../kernel/time.ts";
import type { Mail } from "../mail/mailer.ts";
import { acceptInvitation } from "../members/invitations.ts";
import { oauthServer } from "./oauth-server.ts";
import { offersOAuth } from "./oauth-tokens.ts";
import { isOwnOrigin } from "./origins.ts";
import { authSecret } from "./secret.ts";
import { cookiePrefix, OIDC_PROVIDER_ID } from "./sessions.ts";
import { maySignUp } from "./sign-up-policy.ts";

const INVITATION_HEADER = "heddle-invitation";

export type AuthHandler = (request: Request) => Promise<Response>;

/** Passwords, resets, verification, OIDC and OAuth. It is heavy, so callers load this module at first use. */
export function createAuthHandler(platform: Platform): AuthHandler {
  const { settings, db, log } = platform;
  // Not awaited, so that the reply's timing does not tell whether an address has an account.
  const send = async (mail: Mail): Promise<void> =>
    void platform.mail.send(mail).catch((error: unknown) => log.error({ err: error }, "An account mail was not sent"));

  return betterAuth({
    appName: "Heddle",
    baseURL: settings.publicUrl,
    secret: authSecret(platform),
    database: prismaAdapter(db.systemClient, { provider: "postgresql" }),
    trustedOrigins(request) {
      const origin = request?.headers.get("origin");
      return origin && isOwnOrigin(settings, origin, request?.headers.get("host") ?? undefined) ? [origin] : [];
    },
    advanced: { cookiePrefix: cookiePrefix(settings), disableOriginCheck: false, disableCSRFCheck: false },
    telemetry: { enabled: false },
    // The server throttles these routes itself, by an address that the caller cannot choose.
    rateLimit: { enabled: false },
    logger: { log: (level, message, cause) => log[cause instanceof Error ? level : "debug"]({ err: cause }, message) },
    onAPIError: { errorURL: "/sign-in" },
    session: { expiresIn: (30 * DAY_MS) / 1000, disableSessionRefresh: true },
    account: { encryptOAuthTokens: true },
    verification: { storeIdentifier: "hashed" },
    emailAndPassword: {
      enabled: true,
      requireEmailVerification: settings.requireVerifiedEmail,
      revokeSessionsOnPasswordReset: true,
      sendResetPassword: ({ user, url }) =>
        send({
          to: user.email,
          subject: "Reset your Heddle password",
          text: `Choose a new password within an hour:\n\n${url}\n\nIf you did not ask for this, ignore it. Nothing has changed.`,
        }),
    },
    emailVerification: {
      sendOnSignUp: platform.mail.configured || settings.requireVerifiedEmail,
      sendOnSignIn: settings.requireVerifiedEmail,
      expiresIn: DAY_MS / 1000,
      sendVerificationEmail: ({ user, url }) =>
        send({
          to: user.email,
          subject: "Confirm your email for Heddle",
          text: `Confirm that this address is yours:\n\n${url}\n\nIf you did not make a Heddle account, do not open the link.`,
        }),
    },
    databaseHooks: {
      user: {
        create: {
          async before(user, context) {
            if (await maySignUp(platform, user, context?.headers?.get(INVITATION_HEADER) ?? undefined)) return;
            throw new APIError("BAD_REQUEST", {
              code: "SIGN_UP_CLOSED",
              message: "Sign-up is by invitation on this server. Ask a workspace admin to invite you.",
            });
          },
          async after(user, context) {
            const token = context?.headers?.get(INVITATION_HEADER);
            // The account stands even if the invitation has just lapsed; its page says so.
            if (token) await acceptInvitation(platform, user, token).catch((error: unknown) => log.debug(error));
          },
        },
      },
    },
    plugins: plugins(platform),
  }).handler;
}

function plugins(platform: Platform): BetterAuthPlugin[] {
  const { oidcIssuer, oidcClientId, oidcClientSecret } = platform.settings;
  const chosen: BetterAuthPlugin[] = offersOAuth(platform.settings) ? [oauthServer(platform)] : [];
  if (!oidcIssuer || !oidcClientId) return chosen;

  const provider = {
    providerId: OIDC_PROVIDER_ID,
    discoveryUrl: `${oidcIssuer.replace(/\/$/, "")}/.well-known/openid-configuration`,
    clientId: oidcClientId,
    clientSecret: oidcClientSecret,
    scopes: ["openid", "email", "profile"],
    pkce: true,
    requireIdTokenVerification: true,
    disableProviderLogout: true,
  };
  return [...chosen, genericOAuth({ config: [provider] })];
}
