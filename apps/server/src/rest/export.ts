import { once } from "node:events";
import { OperationError, perPlatform, type Platform, recordAudit, requireScope } from "@heddle/platform";
import { exportWorkspace } from "@heddle/platform/workspaces/export";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { authenticate } from "../auth/authenticate.ts";
import { isCrossSite } from "../auth/csrf.ts";
import type { HttpContext } from "../http/context.ts";

/** An export holds a database connection for as long as its reader takes. */
const MAX_AT_ONCE = 3;
const STALL_MS = 60_000;

const exporting = perPlatform(() => new Set<string>());

/** A stream rather than an operation, since a workspace can be larger than memory. */
export async function sendExport(platform: Platform, c: HttpContext): Promise<Response> {
  const principal = await authenticate(platform, c);
  const { tenantId } = principal;
  requireScope(principal, "workspace:export");
  if (principal.via === "session" && isCrossSite(platform, c)) {
    throw new OperationError("forbidden", "Start the export from Heddle's settings, not from another site's link.");
  }
  const busy = exporting(platform);
  if (busy.has(tenantId) || busy.size >= MAX_AT_ONCE) {
    throw new OperationError("rate_limited", "An export is under way. Try again when it has ended.", {
      retryAfterSeconds: 30,
    });
  }

  const { outgoing } = c.env;
  const write = async (text: string): Promise<void> => {
    if (outgoing.destroyed) throw new Error("The reader has gone.");
    if (!outgoing.write(text))
      await once(outgoing, "drain", { signal: AbortSignal.any([c.req.raw.signal, AbortSignal.timeout(STALL_MS)]) });
  };
  busy.add(tenantId);
  try {
    await recordAudit(platform, principal, { action: "workspace.export" });
    outgoing.writeHead(200, {
      "content-type": "application/json",
      "content-disposition": `attachment; filename="heddle-${new Date().toISOString().slice(0, 10)}.json"`,
      "cache-control": "no-store",
    });
    await exportWorkspace(platform, tenantId, write);
    outgoing.end();
  } catch (error) {
    // Breaking the connection is the only way left to say that the file is not whole.
    platform.log.warn({ err: error, tenantId }, "An export was cut short");
    outgoing.destroy();
  } finally {
    busy.delete(tenantId);
  }
  return RESPONSE_ALREADY_SENT;
}
