import { OperationError, type Platform, type Principal, principalForKey } from "@heddle/platform";
import type { HttpContext } from "../http/context.ts";

export async function authenticate(platform: Platform, c: HttpContext): Promise<Principal> {
  const token = c.req.header("authorization")?.match(/^Bearer +(\S+)$/i)?.[1];
  const principal = token ? await principalForKey(platform, token) : null;
  if (!principal) throw new OperationError("unauthenticated", "Sign in, or send an API key as a Bearer token.");
  return principal;
}
