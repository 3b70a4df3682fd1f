import type { DeskSetup } from "@heddle/connectors/desk/service";
import type { Transaction } from "../database/database.ts";
import { catalogChanged } from "../drift/refresh.ts";
import type { Tenant } from "./requests.ts";
import { lockDesk, writeSetup } from "./setup.ts";

/** The set-up is part of the catalog, so published workflows are checked again after a change. */
export async function changeSetup(
  { platform, tenantId }: Tenant,
  change: (setup: DeskSetup, tx: Transaction) => DeskSetup | Promise<DeskSetup>,
): Promise<DeskSetup> {
  const setup = await platform.db.tenant(tenantId, async (tx) => {
    const changed = await change(await lockDesk(tx, tenantId), tx);
    await writeSetup(tx, changed);
    return changed;
  });
  platform.events.publish(tenantId, { topic: "desk", type: "setup" });
  await catalogChanged(platform, tenantId);
  return setup;
}
