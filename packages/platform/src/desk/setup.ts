import type { DeskSetup } from "@heddle/connectors/desk/service";
import type { Transaction } from "../database/database.ts";
import { DEFAULT_SETUP } from "./defaults.ts";

export async function readSetup(tx: Transaction): Promise<DeskSetup> {
  const row = await tx.desk.findFirst({ select: { setup: true } });
  return row ? (JSON.parse(row.setup) as DeskSetup) : DEFAULT_SETUP;
}

/** Holds the tenant's desk until the transaction ends, so that changes and their events keep one order. */
export async function lockDesk(tx: Transaction, tenantId: string): Promise<DeskSetup> {
  const [row] = await tx.$queryRaw<[{ setup: string }]>`
    INSERT INTO desk (tenant_id, setup) VALUES (${tenantId}, ${JSON.stringify(DEFAULT_SETUP)})
    ON CONFLICT (tenant_id) DO UPDATE SET last_position = desk.last_position RETURNING setup`;
  return JSON.parse(row.setup) as DeskSetup;
}

export async function writeSetup(tx: Transaction, setup: DeskSetup): Promise<void> {
  await tx.desk.updateMany({ data: { setup: JSON.stringify(setup) } });
}
