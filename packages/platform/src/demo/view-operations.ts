import { z } from "zod";
import { defineOperation } from "../operations/define.ts";
import { id, isoTime } from "../operations/shapes.ts";
import { inCompany } from "./companies.ts";

const reading = { scope: "desk:read", method: "GET" } as const;
const text = z.string();

const slackMessage = z.object({
  ts: text,
  at: isoTime,
  author: text,
  bot: z.boolean(),
  text: text.describe("In Slack's mrkdwn"),
  threadTs: text.nullable(),
  buttons: z.array(z.object({ actionId: text, label: text, style: text.nullable(), url: text.nullable() })),
});

const mail = z.object({
  id: text,
  at: isoTime,
  from: text,
  to: z.array(text),
  subject: text,
  text,
  html: text.nullable(),
});

export const viewOperations = [
  defineOperation({
    ...reading,
    name: "demo.slack",
    description: "The demo Slack's channels, and the messages in one: by default, the one with the latest message.",
    path: "/demo/slack",
    input: z.object({ channel: id.optional().describe("An id or a name") }),
    output: z.object({
      channels: z.array(z.object({ id: text, name: text, direct: z.boolean(), messages: z.int() })),
      channel: text,
      messages: z.array(slackMessage),
    }),
    handler: (context, { channel }) => inCompany(context, (company, demo) => demo.readSlack(company, channel)),
  }),
  defineOperation({
    ...reading,
    name: "demo.mailbox",
    description: "The mail that the demo company has received, newest first.",
    path: "/demo/mailbox",
    input: z.object({}),
    output: z.object({ mails: z.array(mail) }),
    handler: (context) => inCompany(context, async (company, demo) => ({ mails: await demo.readMailbox(company) })),
  }),
  defineOperation({
    ...reading,
    name: "demo.arrivals",
    description: "Every write that has reached the demo company's systems, newest first.",
    path: "/demo/arrivals",
    input: z.object({ system: id.optional(), limit: z.int().min(1).max(1000).default(100) }),
    output: z.object({ arrivals: z.array(z.object({ id: text, at: isoTime, system: text, title: text, text })) }),
    handler: (context, { system, limit }) =>
      inCompany(context, async (company, demo) => ({
        arrivals: (await demo.arrivals(company, system).list(limit)).reverse(),
      })),
  }),
  defineOperation({
    ...reading,
    name: "demo.records",
    description: "What one of the demo company's systems holds, as tables.",
    path: "/demo/records/{system}",
    input: z.object({ system: id }),
    output: z.object({
      tables: z.array(z.object({ title: text, columns: z.array(text), rows: z.array(z.array(text)) })),
    }),
    handler: (context, input) =>
      inCompany(context, async (company, { systems, DemoError }) => {
        const system = systems.find(({ name }) => name === input.system);
        if (!system) throw new DemoError(`The demo's systems are: ${systems.map(({ name }) => name).join(", ")}.`);
        return { tables: (await system.tables?.(company)) ?? [] };
      }),
  }),
];
