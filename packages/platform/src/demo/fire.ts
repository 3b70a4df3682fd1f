import { describeIssues } from "@heddle/connectors";
import type { Delivery } from "@heddle/demo";
import type { JsonObject } from "@heddle/language";
import { listConnections } from "../connections/index.ts";
import { submitForm } from "../desk/requests.ts";
import type { OperationContext } from "../operations/define.ts";
import { OperationError } from "../operations/error.ts";
import { pollNow, receiveInbound } from "../triggers/index.ts";
import { inCompany } from "./companies.ts";

/** Hands signed requests to the code behind the connection's own address, which checks them like any others. */
export async function deliver({ platform, tenantId }: OperationContext, deliveries: Delivery[]): Promise<void> {
  const connections = await listConnections(platform, tenantId);
  for (const { app, headers, body } of deliveries) {
    const url = connections.find((connection) => connection.demo && connection.app === app)?.inboundUrl;
    if (!url)
      throw new OperationError(
        "conflict",
        `The demo's ${app} connection was removed. Switch the demo on again to restore it.`,
      );
    await receiveInbound(platform, url.slice(url.lastIndexOf("/") + 1), {
      url,
      headers,
      body: Buffer.from(body),
    });
  }
}

export async function fireEvent(context: OperationContext, name: string, given: JsonObject): Promise<string> {
  const { platform, tenantId } = context;
  const { events } = await import("@heddle/demo");
  const event = events.find((candidate) => candidate.name === name);
  if (!event)
    throw new OperationError("not_found", `The demo's events are: ${events.map((one) => one.name).join(", ")}.`);
  // A form sends what was left blank as an empty text.
  const input = event.input.safeParse(
    Object.fromEntries(Object.entries(given).filter(([, value]) => value !== "" && value !== null)),
  );
  if (!input.success) throw new OperationError("invalid_input", describeIssues(input.error));

  // A workflow published a moment ago must have seen how things were, to know what has changed.
  if (event.polledApp) await pollNow(platform, tenantId, event.polledApp);
  const { summary, delivery, submission } = await inCompany(context, (company) => event.fire(company, input.data));
  if (delivery) await deliver(context, [delivery]);
  if (submission) await submitForm(context, submission);
  if (event.polledApp) await pollNow(platform, tenantId, event.polledApp);
  return summary;
}
