import {
  ASSISTANT_SCOPES,
  OperationError,
  perPlatform,
  type Platform,
  type Principal,
  type Scope,
  scopesOf,
} from "@heddle/platform";
import { offersOAuth } from "@heddle/platform/auth/oauth-tokens";
import { WORKFLOW_BODY_BYTES } from "@heddle/platform/workflows/shapes";
import { Hono } from "hono";
import { authenticateAssistant } from "../auth/authenticate.ts";
import { isCrossSite } from "../auth/csrf.ts";
import { readJson } from "../http/body.ts";
import type { HttpContext, HttpEnv } from "../http/context.ts";
import { jsonReply, toRefusal } from "../http/reply.ts";

const PARSE_ERROR = -32700;
const REFUSED = -32000;
const MAX_BATCH = 20;

const loadServer = perPlatform(async (platform) => {
  const { createHandler, scopeNeeded } = await import("./server.ts");
  return { handle: createHandler(platform), scopeNeeded };
});

export function mcpRoutes(platform: Platform): Hono<HttpEnv> {
  return new Hono<HttpEnv>().all("/mcp", (c) =>
    serve(platform, c).catch((error: unknown) => refusal(platform, toRefusal(platform, error))),
  );
}

async function serve(platform: Platform, c: HttpContext): Promise<Response> {
  if (c.req.header("origin") !== undefined && isCrossSite(platform, c)) {
    throw new OperationError("forbidden", "Another site's page may not call this server. Connect from an MCP client.");
  }
  const caller = await authenticateAssistant(platform, c);
  // A model reads text from strangers, so it never holds more than this, whatever its key may do over REST.
  const principal: Principal = {
    ...caller,
    via: "mcp",
    scopes: caller.scopes.filter((scope) => ASSISTANT_SCOPES.includes(scope)),
  };

  const message = c.req.method === "POST" ? ((await readJson(c, WORKFLOW_BODY_BYTES)) ?? null) : undefined;
  if (Array.isArray(message) && message.length > MAX_BATCH) {
    throw new OperationError("too_large", `A batch may hold ${MAX_BATCH} messages. Send fewer at a time.`);
  }
  const { handle, scopeNeeded } = await loadServer(platform);
  const needed = scopeNeeded(message);
  if (caller.via === "oauth" && needed && canStepUp(principal, needed)) {
    const error = new OperationError(
      "forbidden",
      `This sign-in lacks the scope ${needed}. Sign in again and allow it.`,
    );
    return refusal(platform, error, `error="insufficient_scope", scope="${[...principal.scopes, needed].join(" ")}", `);
  }
  const { url, method, headers, signal } = c.req.raw;
  return handle(new Request(url, { method, headers, signal }), message, principal);
}

/** Signing in again helps only when the person could grant the scope. */
function canStepUp({ role, scopes }: Principal, needed: Scope): boolean {
  return !scopes.includes(needed) && scopesOf(role, ASSISTANT_SCOPES).includes(needed);
}

function refusal({ settings }: Platform, error: OperationError, challenge = ""): Response {
  const metadata = offersOAuth(settings)
    ? `, resource_metadata="${settings.publicUrl}/.well-known/oauth-protected-resource/mcp"`
    : "";
  const retryAfter = error.details?.retryAfterSeconds;
  const body = {
    jsonrpc: "2.0",
    id: null,
    error: { code: error.code === "invalid_input" ? PARSE_ERROR : REFUSED, message: error.message },
  };
  return jsonReply(body, error.status, {
    ...((challenge || error.code === "unauthenticated") && {
      "www-authenticate": `Bearer ${challenge}realm="Heddle"${metadata}`,
    }),
    ...(retryAfter !== undefined && { "retry-after": String(retryAfter) }),
  });
}
