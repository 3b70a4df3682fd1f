import type { DeskField } from "@heddle/connectors/desk/service";
import type { Transaction } from "../database/database.ts";
import { changeSetup } from "../desk/change-setup.ts";
import { blankRequest } from "../desk/changes.ts";
import type { Tenant } from "../desk/requests.ts";
import { toRow } from "../desk/stored.ts";
import { newId } from "../kernel/ids.ts";
import { daysFromNow } from "../kernel/time.ts";

const ID_PREFIX = "demo";

/** Adds the demo's teams and custom fields where the desk lacks them, and some requests, which start no workflow. */
export async function addDemoDesk(tenant: Tenant): Promise<void> {
  const { DESK } = await import("@heddle/demo");
  const { tenantId } = tenant;
  await changeSetup(tenant, async (setup, tx) => {
    if (await tx.deskRequest.count({ where: { id: { startsWith: ID_PREFIX } } })) return setup;
    const newTeams = DESK.teams.filter((name) => !setup.teams.some((team) => team.name === name));
    const teams = [...setup.teams, ...newTeams.map((name) => ({ id: newId("team"), name }))];
    const newFields = DESK.fields
      .filter(({ key }) => !setup.fields.some((field) => field.key === key))
      .map((field): DeskField => ({ required: false, options: [], ...field }));

    const { lastNumber } = await tx.desk.update({
      where: { tenantId },
      data: { lastNumber: { increment: DESK.requests.length } },
    });
    const data = DESK.requests.map(({ team, priority, daysAgo, ...request }, index) => {
      const at = daysFromNow(-daysAgo).toISOString();
      return toRow(tenantId, {
        ...blankRequest(lastNumber - DESK.requests.length + index + 1),
        ...request,
        id: newId(ID_PREFIX),
        revision: 1,
        team: teams.find(({ name }) => name === team)?.id ?? null,
        priority: setup.priorities.find(({ name }) => name === priority)?.id ?? null,
        createdAt: at,
        updatedAt: at,
      });
    });
    await tx.deskRequest.createMany({ data });
    return { ...setup, teams, fields: [...setup.fields, ...newFields] };
  });
}

/** The teams and fields stay, since real requests may have come to use them. */
export async function removeDemoRequests(tx: Transaction): Promise<void> {
  await tx.deskRequest.deleteMany({ where: { id: { startsWith: ID_PREFIX } } });
}
