import { StepError } from "@heddle/connectors";
import type { DeskRequest, DeskService, RequestChange } from "@heddle/connectors/desk/service";
import type { Platform } from "../kernel/platform.ts";
import { daysFromNow } from "../kernel/time.ts";
import { OperationError } from "../operations/error.ts";
import { applyChange } from "./changes.ts";
import { findRequests, saveRequest } from "./requests.ts";
import { readSetup } from "./setup.ts";
import { parseStored, toRequest } from "./stored.ts";

const EVENTS_PER_POLL = 1000;
const EVENT_DAYS = 90;

/** The desk as its connector sees it. */
export function deskFor(platform: Platform, tenantId: string): DeskService {
  const tenant = { platform, tenantId };

  function save(target: { id?: string; writeKey: string }, change: RequestChange): Promise<DeskRequest> {
    return saveRequest(tenant, target, (setup, request) => applyChange(setup, request, change)).catch(
      (error: unknown) => {
        throw error instanceof OperationError ? new StepError("refused", error.message) : error;
      },
    );
  }

  return {
    setup: () => platform.db.tenant(tenantId, readSetup),
    find: (filter) => findRequests(tenant, filter),
    create: (request, writeKey) => save({ writeKey }, request),
    update: (id, change, writeKey) => save({ id, writeKey }, change),
    written: (writeKey) =>
      platform.db.tenant(tenantId, async (tx) => {
        const event = await tx.deskEvent.findFirst({ where: { writeKey } });
        return event && toRequest(platform, await readSetup(tx), parseStored(event.request));
      }),
    events: (after, since) =>
      platform.db.tenant(tenantId, async (tx) => {
        const where = { position: { gt: after }, at: { gte: new Date(since) } };
        const rows = await tx.deskEvent.findMany({ where, orderBy: { position: "asc" }, take: EVENTS_PER_POLL });
        const setup = await readSetup(tx);
        const view = (data: string): DeskRequest => toRequest(platform, setup, parseStored(data));
        return rows.map(({ position, at, writeKey, request, previous }) => ({
          position,
          at: at.getTime(),
          byWorkflow: writeKey !== null,
          request: view(request),
          previous: previous === null ? null : view(previous),
        }));
      }),
  };
}

/** Requests stay. Only the log that triggers read is cut short. */
export function removeOldDeskEvents(platform: Platform): Promise<unknown> {
  return platform.db.systemClient.deskEvent.deleteMany({ where: { at: { lt: daysFromNow(-EVENT_DAYS) } } });
}
