import type { DeskRequest, DeskSetup, FieldValues, RequestFilter } from "@heddle/connectors/desk/service";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { pollNow } from "../triggers/tick.ts";
import { blankRequest, fromForm } from "./changes.ts";
import { lockDesk, readSetup } from "./setup.ts";
import { parseStored, readStored, toRequest, toRow, toWhere, type StoredRequest } from "./stored.ts";

export type Tenant = { platform: Platform; tenantId: string };

/** Changes a request, or makes one if there is no `id`, and logs the event that the desk's triggers read. */
export async function saveRequest(
  { platform, tenantId }: Tenant,
  { id, writeKey }: { id?: string; writeKey?: string },
  change: (setup: DeskSetup, request: StoredRequest) => StoredRequest,
): Promise<DeskRequest> {
  const saved = await platform.db.tenant(tenantId, async (tx) => {
    const setup = await lockDesk(tx, tenantId);
    const earlier = writeKey && (await tx.deskEvent.findFirst({ where: { writeKey } }));
    if (earlier) return toRequest(platform, setup, parseStored(earlier.request));

    const previous = id === undefined ? null : await readStored(tx, id);
    const { lastNumber, lastPosition } = await tx.desk.update({
      where: { tenantId },
      data: { lastPosition: { increment: 1 }, lastNumber: { increment: previous ? 0 : 1 } },
    });
    const changed = change(setup, previous ?? blankRequest(lastNumber));
    const request = { ...changed, revision: changed.revision + 1, updatedAt: new Date().toISOString() };
    const row = toRow(tenantId, request);
    await (previous
      ? tx.deskRequest.updateMany({ where: { id: row.id }, data: row })
      : tx.deskRequest.createMany({ data: row }));
    await tx.deskEvent.createMany({
      data: {
        tenantId,
        position: lastPosition,
        at: request.updatedAt,
        writeKey,
        request: row.data,
        previous: previous && JSON.stringify(previous),
      },
    });
    return toRequest(platform, setup, request);
  });
  platform.events.publish(tenantId, { topic: "desk", type: "request", data: { id: saved.id } });
  pollNow(platform, tenantId, "desk").catch((error: unknown) =>
    platform.log.warn({ err: error }, "The desk's triggers will be polled later"),
  );
  return saved;
}

export function submitForm(
  tenant: Tenant,
  submission: { form: string; answers: FieldValues; requester: string },
): Promise<DeskRequest> {
  return saveRequest(tenant, {}, (setup, request) => {
    const form = setup.forms.find(({ key }) => key === submission.form);
    if (!form) throw new OperationError("not_found", `The service desk has no form "${submission.form}".`);
    return { ...fromForm(setup, form, submission.answers, request), requester: submission.requester };
  });
}

export function findRequests(
  { platform, tenantId }: Tenant,
  filter: RequestFilter & { offset?: number },
): Promise<{ requests: DeskRequest[]; total: number }> {
  return platform.db.tenant(tenantId, async (tx) => {
    const setup = await readSetup(tx);
    const where = toWhere(filter);
    const page = { where, take: filter.limit, skip: filter.offset };
    const rows = await tx.deskRequest.findMany({ ...page, orderBy: { number: "desc" }, select: { data: true } });
    const requests = rows.map(({ data }) => toRequest(platform, setup, parseStored(data)));
    return { requests, total: await tx.deskRequest.count({ where }) };
  });
}
