import type { JsonObject } from "@heddle/language";
import { isJsonObject } from "@heddle/language/values/json";
import { OperationError, parseInput, perPlatform, type Platform, recordAudit } from "@heddle/platform";
import { sessionPrincipal } from "@heddle/platform/auth/sessions";
import { Hono } from "hono";
import { cors } from "hono/cors";
import { z } from "zod";
import { decodeJson, readBody } from "../http/body.ts";
import { callerAddress, type HttpContext, type HttpEnv } from "../http/context.ts";
import { currentSession } from "./authenticate.ts";
import { refuseCrossSite } from "./csrf.ts";
import { throttleAttempt } from "./throttle.ts";

const MAX_BYTES = 64 * 1024;
const MAX_DEPTH = 16;
const FORM = "application/x-www-form-urlencoded";

/** better-auth has many more routes. Only those that Heddle uses are served. */
const FOR_PEOPLE = [
  "sign-up/email",
  "sign-in/email",
  "sign-in/social",
  "callback/:provider",
  "sign-out",
  "request-password-reset",
  "reset-password",
  "reset-password/:token",
  "send-verification-email",
  "verify-email",
  "update-user",
  "change-password",
  "list-accounts",
  "oauth2/authorize",
  "oauth2/consent",
  "oauth2/public-client",
];

/** An assistant calls these from wherever it runs. None of them reads a cookie. */
const FOR_CLIENTS = ["oauth2/register", "oauth2/token", "oauth2/revoke", "oauth2/introspect"];

const DISCOVERY = "/.well-known/oauth-authorization-server/api/auth";

/** What better-auth would otherwise take on trust. */
const unchecked = z.object({
  name: z.string().max(200).optional(),
  image: z.string().max(2000).optional(),
  oauth_query: z.string().optional(),
  // It would fetch this address, which a stranger chose, without passing the outbound guard.
  jwks_uri: z.never("not supported: register with a client secret, or with none").optional(),
});

const loadHandler = perPlatform(async (platform) =>
  (await import("@heddle/platform/auth/better-auth")).createAuthHandler(platform),
);

export function authRoutes(platform: Platform): Hono<HttpEnv> {
  const routes = new Hono<HttpEnv>();

  for (const route of FOR_PEOPLE) {
    routes.on(["GET", "POST"], `/api/auth/${route}`, (c) => {
      refuseCrossSite(platform, c);
      return forward(platform, c, route, new Headers(c.req.raw.headers));
    });
  }
  for (const route of FOR_CLIENTS) {
    routes.all(`/api/auth/${route}`, cors(), (c) => {
      const headers = new Headers(c.req.raw.headers);
      headers.delete("cookie");
      return forward(platform, c, route, headers);
    });
  }

  routes.all("/.well-known/*", cors(), async (c) => {
    // Older clients look for the authorization server at the root.
    const path = c.req.path === "/.well-known/oauth-authorization-server" ? DISCOVERY : c.req.path;
    return (await loadHandler(platform))(new Request(new URL(path, platform.settings.publicUrl)));
  });
  return routes;
}

/** The checks and the throttle must see the fields that better-auth will, so it is told which type was read. */
function readFields(headers: Headers, body: Buffer): JsonObject {
  const type = headers.get("content-type")?.split(";")[0]?.trim().toLowerCase();
  if (type !== "application/json" && type !== FORM) {
    throw new OperationError("unsupported_media_type", `Send the body as application/json or ${FORM}.`);
  }
  headers.set("content-type", type);
  if (type === "application/json") {
    const given = decodeJson(body, MAX_DEPTH);
    return isJsonObject(given) ? given : {};
  }
  return Object.fromEntries(new URLSearchParams(body.toString()));
}

async function forward(platform: Platform, c: HttpContext, route: string, headers: Headers): Promise<Response> {
  const { method } = c.req;
  const { pathname, search } = new URL(c.req.url);
  const body = method === "POST" ? await readBody(c, MAX_BYTES) : undefined;
  if (/%00|\\u0000|\0/.test(`${pathname}${search}${body ?? ""}`)) {
    throw new OperationError("invalid_input", "The request holds a NUL character. Remove it.");
  }
  const fields = body?.length ? readFields(headers, body) : {};
  parseInput(unchecked, fields);
  const session = route === "change-password" || route === "oauth2/consent" ? await currentSession(platform, c) : null;

  const address = callerAddress(c, platform.settings.proxyHops);
  const account = session?.user.email ?? (typeof fields.email === "string" ? fields.email : "");
  const succeeded = throttleAttempt(platform, { route, address, account });

  const handle = await loadHandler(platform);
  const url = `${platform.settings.publicUrl}${pathname}${search}`;
  const response = await handle(new Request(url, { method, headers, body: body && new Uint8Array(body) }));
  if (!response.ok) return response;

  succeeded();
  if (session && fields.accept === true) {
    const client = new URLSearchParams(String(fields.oauth_query)).get("client_id") ?? undefined;
    await recordAudit(platform, sessionPrincipal(session), { action: "keys.grant", target: client });
  }
  return response;
}
