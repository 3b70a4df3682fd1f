import { type Inbound, type InboundRequest, StepError } from "@heddle/connectors";
import { type Json, parseJson } from "@heddle/language/values/json";
import { withClient } from "../connections/clients.ts";
import { findInbound, type InboundTarget } from "../connections/find.ts";
import { whyBarred } from "../connections/publisher-access.ts";
import { receiveSlack } from "../conversations/slack/receive.ts";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { createRuns, startRun } from "../runs/start.ts";
import { definitionOf } from "./definition.ts";

async function verify(platform: Platform, target: InboundTarget, request: InboundRequest): Promise<Inbound> {
  try {
    return await withClient(platform, target.tenantId, { connectionId: target.connectionId }, (client, connector) => {
      if (!connector.receive) throw new OperationError("not_found", `${connector.title} sends no events.`);
      return connector.receive(client, request);
    });
  } catch (error) {
    if (!(error instanceof StepError)) throw error;
    // A sender tries again after a 503, and gives up after a 403.
    throw new OperationError(error.outcome === "refused" ? "forbidden" : "unavailable", error.message);
  }
}

async function startMatchingRuns(
  platform: Platform,
  target: InboundTarget,
  event: Inbound["events"][number],
): Promise<void> {
  const { tenantId, app } = target;
  const name = `${app}.${event.trigger}`;
  const definition = definitionOf(name);
  if (definition?.delivery !== "push") return;
  const triggers = await platform.db.tenant(tenantId, (tx) =>
    tx.liveTrigger.findMany({ where: { tenantId, name, connection: target.name, active: true } }),
  );
  const listening = triggers.filter(({ input }) =>
    definition.matches(definition.input.parse(parseJson(input)), event.data),
  );
  const request = { tenantId, event: event.data, eventKey: `${name}/${event.key}`, source: "push" as const };
  await Promise.all(
    listening.map(async ({ workflowId, version }) => {
      const run = { ...request, workflowId, version };
      const stop = (await whyBarred(platform, run, app, target.name)) ?? event.doubt;
      if (!stop) return startRun(platform, run);
      // The sender will not send it again, so it is kept for a person to resume.
      (await platform.db.tenant(tenantId, (tx) => createRuns(platform, tx, run, [{ ...run, stop }]))).dispatch();
    }),
  );
}

/** Takes what a service pushed to a connection's address. It resolves, with the reply, once every run is durable. */
export async function receiveInbound(platform: Platform, token: string, request: InboundRequest): Promise<Json> {
  const target = await findInbound(platform, token);
  if (!target) throw new OperationError("not_found", "No connection has this address. Copy it again from Settings.");
  const { events, reply } = await verify(platform, target, request);
  for (const event of events) await startMatchingRuns(platform, target, event);
  if (target.app === "slack") await receiveSlack(platform, target, request.body);
  return reply ?? { ok: true };
}
