import {
  ASSISTANT_SCOPES,
  OperationError,
  perPlatform,
  type Platform,
  type Principal,
  type Scope,
  scopesOf,
  type Settings,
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
    return refusal(platform, error, [...principal.scopes, needed]);
  }
  const { url, method, headers, signal } = c.req.raw;
  return handle(new Request(url, { method, headers, signal }), message, principal);
}

/** Signing in again helps only when the person could grant the scope. */
function canStepUp({ role, scopes }: Principal, needed: Scope): boolean {
  return !scopes.includes(needed) && scopesOf(role, ASSISTANT_SCOPES).includes(needed);
}

function refusal({ settings }: Platform, error: OperationError, stepUpTo?: Scope[]): Response {
  const headers: Record<string, string> = {};
  if (stepUpTo || error.code === "unauthenticated") headers["www-authenticate"] = challenge(settings, stepUpTo);
  if (error.details?.retryAfterSeconds) headers["retry-after"] = String(error.details.retryAfterSeconds);
  const code = error.code === "invalid_input" ? PARSE_ERROR : REFUSED;
  return jsonReply({ jsonrpc: "2.0", id: null, error: { code, message: error.message } }, error.status, headers);
}

function challenge(settings: Settings, stepUpTo?: Scope[]): string {
  if (!offersOAuth(settings)) return "Bearer";
  // Older clients ask for exactly these scopes, and without `offline_access` would have to sign in again every day.
  const scopes = [...(stepUpTo ?? ASSISTANT_SCOPES), "offline_access"].join(" ");
  const metadata = `${settings.publicUrl}/.well-known/oauth-protected-resource/mcp`;
  return `Bearer ${stepUpTo ? 'error="insufficient_scope", ' : ""}scope="${scopes}", resource_metadata="${metadata}"`;
}
