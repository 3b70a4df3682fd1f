import type { TokenUsage } from "@heddle/builder/models/model";
import type { Platform } from "../kernel/platform.ts";

const thisMonth = (): string => new Date().toISOString().slice(0, 7);

export async function tokensThisMonth(platform: Platform, tenantId: string): Promise<number> {
  const where = { tenantId_month: { tenantId, month: thisMonth() } };
  return (await platform.db.tenant(tenantId, (tx) => tx.modelUsage.findUnique({ where })))?.tokens ?? 0;
}

export async function recordUsage(platform: Platform, tenantId: string, usage: TokenUsage): Promise<void> {
  await platform.db.tenantSql(tenantId, (client) =>
    client.query(
      `INSERT INTO model_usage VALUES ($1, $2, $3)
       ON CONFLICT (tenant_id, month) DO UPDATE SET tokens = model_usage.tokens + excluded.tokens`,
      [tenantId, thisMonth(), usage.inputTokens + usage.outputTokens],
    ),
  );
}
