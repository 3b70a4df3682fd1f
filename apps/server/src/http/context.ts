import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";

export type HttpEnv = { Bindings: HttpBindings };
export type HttpContext = Context<HttpEnv>;

/** The caller's address. Only the entries that our own proxies added to `X-Forwarded-For` are believed. */
export function callerAddress(c: HttpContext, proxyHops: number): string {
  const forwarded = proxyHops > 0 ? c.req.header("x-forwarded-for")?.split(",").at(-proxyHops)?.trim() : undefined;
  return forwarded || (c.env.incoming.socket.remoteAddress ?? "unknown");
}
