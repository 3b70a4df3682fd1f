import { toJsonSchema } from "@heddle/connectors";
import type { JsonSchema } from "@heddle/language";
import { z } from "zod";
import { requireScope } from "../access/principal.ts";
import { type Scope, scopesOf } from "../access/scopes.ts";
import { defineOperation, type OperationContext } from "../operations/define.ts";
import { done, id, jsonObject, typed } from "../operations/shapes.ts";
import { inCompany } from "./companies.ts";
import { deliver, fireEvent } from "./fire.ts";
import { disableDemo, enableDemo } from "./switch.ts";
import { viewOperations } from "./view-operations.ts";

const entry = z.object({ name: z.string(), title: z.string() });

const status = z.object({
  enabled: z.boolean(),
  company: z.string(),
  systems: z.array(entry),
  events: z.array(
    entry.extend({ description: z.string(), input: typed<JsonSchema>("A JSON Schema; every field is optional") }),
  ),
});

async function readStatus({ platform, tenantId }: OperationContext): Promise<z.input<typeof status>> {
  const { COMPANY_NAME, events, systems } = await import("@heddle/demo");
  return {
    enabled: (await platform.db.tenant(tenantId, (tx) => tx.demoCompany.count())) > 0,
    company: COMPANY_NAME,
    systems,
    events: events.map((event) => ({ ...event, input: toJsonSchema(event.input) })),
  };
}

const switching = { scope: "workspace:write", method: "POST", input: z.object({}), output: status } as const;

export const demoOperations = [
  ...viewOperations,
  defineOperation({
    name: "demo.status",
    description: "Whether the demo company is on, its systems, and the events that it can fire.",
    scope: "desk:read",
    method: "GET",
    path: "/demo",
    input: z.object({}),
    output: status,
    handler: readStatus,
  }),
  defineOperation({
    ...switching,
    name: "demo.enable",
    description:
      "Switch on the demo company: local stand-ins for Slack, mail, Salesforce and the rest, already connected.",
    path: "/demo/enable",
    handler: (context) => enableDemo(context).then(() => readStatus(context)),
  }),
  defineOperation({
    ...switching,
    name: "demo.disable",
    description: "Switch off the demo company, and delete its connections and records.",
    path: "/demo/disable",
    handler: (context) => disableDemo(context).then(() => readStatus(context)),
  }),
  defineOperation({
    name: "demo.fire",
    description:
      "Make something happen in the demo company, such as a call ending, which starts the workflows that wait for it.",
    scope: "desk:write",
    method: "POST",
    path: "/demo/events/{event}",
    input: z.object({ event: id, input: jsonObject.optional() }),
    output: z.object({ summary: z.string() }),
    audit: ({ event }) => ({ event }),
    handler: async (context, { event, input = {} }) => ({ summary: await fireEvent(context, event, input) }),
  }),
  defineOperation({
    name: "demo.say",
    description:
      'Post in the demo Slack as yourself. "@heddle" in the text mentions the app; as the channel, it is a direct message.',
    scope: "desk:write",
    method: "POST",
    path: "/demo/slack/say",
    input: z.object({ channel: id, text: z.string().min(1).max(40_000), threadTs: id.optional() }),
    output: z.object({ channel: z.string(), ts: z.string() }),
    async handler(context, said) {
      requireOwnRights(context);
      const posted = await inCompany(context, (company, demo) => demo.sayInSlack(company, context.principal, said));
      await deliver(context, posted.deliveries);
      return posted;
    },
  }),
  defineOperation({
    name: "demo.press",
    description: "Click a button of a message in the demo Slack, as yourself.",
    scope: "desk:write",
    method: "POST",
    path: "/demo/slack/press",
    input: z.object({ channel: id, ts: id, actionId: z.string().max(255) }),
    output: done,
    async handler(context, pressed) {
      requireOwnRights(context);
      await deliver(context, [
        await inCompany(context, (company, demo) => demo.pressButton(company, context.principal, pressed)),
      ]);
      return { ok: true as const };
    },
  }),
];

/** What comes from Slack acts with the member's own rights, which a narrower key must not gain this way. */
function requireOwnRights({ principal }: OperationContext): void {
  const reachedThroughSlack: Scope[] = [
    "approvals:decide",
    "conversations:write",
    "workflows:write",
    "workflows:publish",
  ];
  for (const scope of scopesOf(principal.role, reachedThroughSlack)) requireScope(principal, scope);
}
