import type { Catalog, CatalogApp, Effect, JsonSchema, LookupOption } from "@heddle/language";

const text: JsonSchema = { type: "string" };

function object(properties: Record<string, JsonSchema>, optional: string[] = []): JsonSchema {
  return {
    type: "object",
    properties,
    required: Object.keys(properties).filter((key) => !optional.includes(key)),
    additionalProperties: false,
  };
}

function step(
  name: string,
  title: string,
  description: string,
  effect: Effect,
  input: JsonSchema,
  output: JsonSchema = object({}),
  summary?: string,
) {
  return { name, title, description, effect, input, output, summary };
}

function app(name: string, title: string, parts: Partial<CatalogApp>): CatalogApp {
  return {
    name,
    title,
    description: "",
    connector: name,
    needsConnection: false,
    steps: [],
    triggers: [],
    lookups: [],
    ...parts,
  };
}

const deal = object({
  Id: text,
  Name: text,
  Amount: { type: ["number", "null"] },
  StageName: { type: "string", enum: ["Prospecting", "Closed Won", "Closed Lost"] },
  Region: { type: "string", enum: ["EMEA", "Americas"] },
});
const channel: JsonSchema = { type: "string", title: "Channel", "x-ref": "slack.channel", "x-role": "place" };
const message: JsonSchema = { type: "string", title: "Message", "x-sink": "mrkdwn" };

/** Fixed here, so that the golden prompts change only when the builder does. */
export const catalog: Catalog = {
  apps: [
    app("core", "Core", {
      triggers: [
        {
          name: "manual",
          title: "Run by hand",
          description: "Starts when someone presses Run.",
          delivery: "manual",
          input: object({}),
          output: {},
        },
        {
          name: "webhook",
          title: "Webhook arrives",
          description: "Starts on an HTTP request.",
          delivery: "webhook",
          input: object({ body: { type: "object", format: "json-schema" } }, ["body"]),
          output: object({ body: { "x-schema-from": "body" } }),
        },
        {
          name: "schedule",
          title: "On a schedule",
          description: "Starts at set times.",
          delivery: "schedule",
          input: object(
            {
              cron: { type: "string", format: "cron", "x-role": "time" },
              timeZone: { type: "string", format: "time-zone" },
            },
            ["cron"],
          ),
          output: object({ scheduledAt: text, timeZone: text }),
        },
      ],
    }),
    app("crm", "CRM", {
      triggers: [
        {
          name: "crm.dealChanged",
          title: "Deal changed",
          description: "Starts when a deal changes.",
          delivery: "poll",
          input: object({}),
          output: object({ deal }),
        },
      ],
      steps: [
        step("crm.findDeals", "Find deals", "Lists the open deals.", "read", object({}), {
          type: "array",
          items: deal,
        }),
      ],
    }),
    app("calls", "Calls", {
      triggers: [
        {
          name: "calls.callEnded",
          title: "Call ended",
          description: "Starts after a call.",
          delivery: "push",
          input: object({}),
          output: object({
            title: text,
            host: object({ email: text }),
            account: { anyOf: [object({ name: text }), { type: "null" }] },
          }),
        },
      ],
    }),
    app("slack", "Slack", {
      lookups: [{ name: "slack.channel", title: "Channel" }],
      steps: [
        step(
          "slack.postMessage",
          "Post a message",
          "Sends a message to a channel.",
          "write",
          object({ channel, text: message }),
          object({ ts: text }),
          "Post to {channel}",
        ),
        step(
          "slack.directMessage",
          "Send a direct message",
          "Messages one person.",
          "write",
          object({ user: { type: "string", "x-role": "recipient" }, text: message }),
        ),
        step(
          "slack.findAccountChannel",
          "Find an account's channel",
          "Finds a customer's channel.",
          "read",
          object({ account: text }),
          { anyOf: [object({ id: text }), { type: "null" }] },
        ),
      ],
    }),
    app("email", "Email", {
      steps: [
        step(
          "email.send",
          "Send an email",
          "Sends mail.",
          "write",
          object({
            to: { type: "array", title: "To", items: { type: "string", format: "email", "x-role": "recipient" } },
            subject: text,
            text,
          }),
          object({}),
          "Email {to}",
        ),
      ],
    }),
    app("approval", "Approval", {
      steps: [
        step(
          "approval.request",
          "Ask for approval",
          "Waits for a person to approve.",
          "write",
          object({ approvers: { type: "array", items: { type: "string", "x-role": "recipient" } }, message: text }),
          object({ approved: { type: "boolean" } }),
        ),
      ],
    }),
  ],
};

/** For the tests that add it to the catalog. */
export const ai = app("ai", "AI", {
  steps: [
    step(
      "ai.write",
      "Write text with AI",
      "Has a model write or summarize text.",
      "read",
      object({ prompt: text, input: { title: "Material" } }, ["input"]),
      object({ text }),
    ),
  ],
});

export const channels: LookupOption[] = ["general", "sales", "wins", "network-support", "network-infrastructure"].map(
  (name, at) => ({ id: `C${at}`, name: `#${name}` }),
);
