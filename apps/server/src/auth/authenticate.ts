import {
  createRateLimiter,
  OperationError,
  perPlatform,
  type Platform,
  type Principal,
  principalForKey,
} from "@heddle/platform";
import { ACCESS_TOKEN_PREFIX, principalForAccessToken } from "@heddle/platform/auth/oauth-tokens";
import { readSignedCookie } from "@heddle/platform/auth/secret";
import { findSession, type Session, sessionCookieName, sessionPrincipal } from "@heddle/platform/auth/sessions";
import { getCookie } from "hono/cookie";
import { callerAddress, type HttpContext } from "../http/context.ts";
import { refuseCrossSite } from "./csrf.ts";

const limits = perPlatform(({ settings }) => ({
  requests: createRateLimiter({ count: settings.requestsPerMinute, windowMs: 60_000, what: "requests" }),
  strangers: createRateLimiter({ count: 1200, windowMs: 60_000, what: "requests without valid credentials" }),
}));

/** The caller of a REST or web request: an API key, or a signed-in browser. */
export async function authenticate(platform: Platform, c: HttpContext): Promise<Principal> {
  if (c.req.header("authorization") === undefined) {
    const session = await requireSession(platform, c);
    return sessionPrincipal(session, c.req.header("heddle-workspace") ?? c.req.query("workspace"));
  }
  const token = bearerToken(c);
  if (token.startsWith(ACCESS_TOKEN_PREFIX)) {
    throw new OperationError("unauthenticated", "An assistant's token works at /mcp only. Use an API key here.");
  }
  return admit(platform, c, await principalForKey(platform, token));
}

/** The caller of `/mcp`: an API key or an OAuth token, and never a cookie. */
export async function authenticateAssistant(platform: Platform, c: HttpContext): Promise<Principal> {
  const token = bearerToken(c);
  const find = token.startsWith(ACCESS_TOKEN_PREFIX) ? principalForAccessToken : principalForKey;
  return admit(platform, c, await find(platform, token));
}

export async function currentSession(platform: Platform, c: HttpContext): Promise<Session | null> {
  const token = readSignedCookie(platform, getCookie(c, sessionCookieName(platform.settings)));
  return token ? findSession(platform, token, c.req.header("heddle-workspace")) : null;
}

export async function requireSession(platform: Platform, c: HttpContext): Promise<Session> {
  const session = await currentSession(platform, c);
  if (!session) throw refuseStranger(platform, c, "Sign in, or send an API key as `Authorization: Bearer KEY`.");
  refuseCrossSite(platform, c);
  limits(platform).requests.take(session.user.id);
  return session;
}

export function throttleStranger(platform: Platform, c: HttpContext): void {
  limits(platform).strangers.take(callerAddress(c, platform.settings.proxyHops));
}

function bearerToken(c: HttpContext): string {
  return c.req.header("authorization")?.match(/^Bearer +(\S+) *$/i)?.[1] ?? "";
}

function admit(platform: Platform, c: HttpContext, principal: Principal | null): Principal {
  if (!principal) {
    const remedy = "Sign in again, or make an API key in Settings and send it as `Authorization: Bearer KEY`.";
    throw refuseStranger(platform, c, `The key or token is missing, wrong, revoked or expired. ${remedy}`);
  }
  limits(platform).requests.take(principal.userId);
  return principal;
}

function refuseStranger(platform: Platform, c: HttpContext, message: string): OperationError {
  throttleStranger(platform, c);
  return new OperationError("unauthenticated", message);
}
