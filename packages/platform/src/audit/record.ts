import { type JsonObject, stringifyJson } from "@heddle/language/values/json";
import type { Platform } from "../kernel/platform.ts";

type Actor = { tenantId: string; userId: string; name: string; via: string };
type Change = { action: string; target?: string; details?: JsonObject };

/** Operations are audited for you. Call this for a change that arrives another way, such as a mailed link. */
export async function recordAudit(platform: Platform, actor: Actor, change: Change): Promise<void> {
  // Selecting from `workspace` records nothing when the change was the workspace's deletion.
  await platform.db.systemPool.query({
    name: "audit",
    text: `INSERT INTO audit_entry (tenant_id, action, actor_id, actor_name, via, target, details)
           SELECT id, $2, $3, $4, $5, $6, $7 FROM workspace WHERE id = $1`,
    values: [
      actor.tenantId,
      change.action,
      actor.userId,
      actor.name,
      actor.via,
      change.target?.replaceAll("\0", "") ?? null,
      stringifyJson(change.details ?? {}),
    ],
  });
}
