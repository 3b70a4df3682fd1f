import { randomBytes } from "node:crypto";
import { createConnection, deleteConnection, listConnections } from "../connections/index.ts";
import { newToken } from "../kernel/ids.ts";
import type { OperationContext } from "../operations/define.ts";
import { seal } from "../secrets/seal.ts";
import { inCompany } from "./companies.ts";
import { addDemoDesk, removeDemoRequests } from "./desk.ts";
import { DEMO_HOST, DEMO_SMTP_PORT } from "./servers.ts";

/** Each part is skipped if it is there, so switching on again finishes what a crash left, and restores a deleted connection. */
export async function enableDemo(context: OperationContext): Promise<void> {
  const { platform, tenantId } = context;
  const data = { tenantId, id: randomBytes(16).toString("hex"), sealedSecret: seal(platform, tenantId, newToken()) };
  await platform.db.tenant(tenantId, (tx) => tx.demoCompany.createMany({ data, skipDuplicates: true }));

  const wanted = await inCompany(context, async (company, demo) => {
    await demo.seedCompany(company);
    // The member gets a Slack account, so that messages and approvals for them have somewhere to go.
    await demo.enrolInSlack(company, context.principal);
    return demo.connectionsOf(company, `http://${DEMO_HOST}`, { host: DEMO_HOST, port: DEMO_SMTP_PORT });
  });
  await addDemoDesk(context);

  const isThere = async (app: string): Promise<boolean> =>
    (await platform.db.tenant(tenantId, (tx) => tx.connection.count({ where: { app, demo: true } }))) > 0;
  for (const connection of wanted) {
    if (await isThere(connection.app)) continue;
    await createConnection(platform, tenantId, { ...connection, demo: true }).catch(async (error: unknown) => {
      // Somebody else may be switching it on at the same moment.
      if (!(await isThere(connection.app))) throw error;
    });
  }
  platform.events.publish(tenantId, { topic: "demo", type: "enabled" });
}

export async function disableDemo(context: OperationContext): Promise<void> {
  const { platform, tenantId } = context;
  for (const { id, demo } of await listConnections(platform, tenantId)) {
    if (demo) await deleteConnection(platform, tenantId, id);
  }
  await platform.db.tenant(tenantId, async (tx) => {
    await tx.demoCompany.deleteMany();
    await tx.demoRecord.deleteMany();
    await removeDemoRequests(tx);
  });
  platform.events.publish(tenantId, { topic: "demo", type: "disabled" });
}
