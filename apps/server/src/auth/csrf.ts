import { OperationError, type Platform } from "@heddle/platform";
import { isOwnOrigin } from "@heddle/platform/auth/origins";
import type { HttpContext } from "../http/context.ts";

/** Browsers say where a request comes from, and a page cannot forge that. Other clients hold nobody else's cookies. */
export function isCrossSite({ settings }: Platform, c: HttpContext): boolean {
  const origin = c.req.header("origin");
  if (origin !== undefined) return !isOwnOrigin(settings, origin, c.req.header("host"));
  return !["same-origin", "none"].includes(c.req.header("sec-fetch-site") ?? "none");
}

export function refuseCrossSite(platform: Platform, c: HttpContext): void {
  if (c.req.method === "GET" || c.req.method === "HEAD" || !isCrossSite(platform, c)) return;
  throw new OperationError(
    "forbidden",
    `This request came from another site. Open Heddle at ${platform.settings.publicUrl}, or set HEDDLE_PUBLIC_URL to the address that you use.`,
  );
}
