import type { Webhook } from "../generated/client.ts";
import { newToken } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import type { Transaction } from "../database/database.ts";

export function webhookUrl(platform: Platform, token: string): string {
  return `${platform.settings.publicUrl}/hooks/${token}`;
}

/** A workflow keeps one address through drafts, versions and changes of trigger. */
export async function ensureWebhook(tx: Transaction, tenantId: string, workflowId: string): Promise<Webhook> {
  await tx.webhook.createMany({ data: { workflowId, tenantId, token: newToken() }, skipDuplicates: true });
  return tx.webhook.findUniqueOrThrow({ where: { workflowId } });
}

export type TriggerInfo = { webhookUrl?: string; nextRunAt?: string };

export async function triggerInfo(
  platform: Platform,
  tenantId: string,
  workflowIds: string[],
): Promise<Map<string, TriggerInfo>> {
  const { rows } = await platform.db.tenantSql(tenantId, (client) =>
    client.query<{ id: string; delivery: string; next_at: Date | null; token: string | null }>(
      `SELECT workflow_id AS id, delivery, next_at, token FROM live_trigger LEFT JOIN webhook USING (workflow_id)
       WHERE workflow_id = ANY($1)`,
      [workflowIds],
    ),
  );
  return new Map(
    rows.map(({ id, delivery, next_at, token }) => [
      id,
      {
        webhookUrl: delivery === "webhook" && token ? webhookUrl(platform, token) : undefined,
        nextRunAt: delivery === "schedule" ? next_at?.toISOString() : undefined,
      },
    ]),
  );
}
