import type { Catalog, CatalogApp, JsonSchema, StepEntry, TriggerEntry } from "../../src/index.ts";

export const text: JsonSchema = { type: "string" };
export const number: JsonSchema = { type: "number" };
export const list = (items: JsonSchema): JsonSchema => ({ type: "array", items });

/** A key that ends in `?` is optional. */
export function object(fields: Record<string, JsonSchema>, more: JsonSchema = {}): JsonSchema {
  return {
    type: "object",
    properties: Object.fromEntries(Object.entries(fields).map(([key, schema]) => [key.replace("?", ""), schema])),
    required: Object.keys(fields).filter((key) => !key.endsWith("?")),
    ...more,
  };
}

export function step(name: string, input: JsonSchema, output: JsonSchema, more: Partial<StepEntry> = {}): StepEntry {
  return { name, title: name, description: "", effect: "read", input, output, ...more };
}

export function app(name: string, steps: StepEntry[], more: Partial<CatalogApp> = {}): CatalogApp {
  return {
    name,
    title: name,
    description: "",
    connector: name,
    needsConnection: false,
    steps,
    triggers: [],
    lookups: [],
    ...more,
  };
}

function trigger(
  name: string,
  delivery: TriggerEntry["delivery"],
  input: JsonSchema,
  output: JsonSchema,
): TriggerEntry {
  return { name, title: name, description: "", delivery, input, output };
}

export const STAGES = ["Open", "Closed Won", "Closed Lost"];
const stage: JsonSchema = { type: "string", enum: STAGES };
const contact: JsonSchema = { $ref: "#/$defs/Contact" };
const leadStatus: JsonSchema = { type: ["string", "null"], "x-picklist": true, examples: ["New", "Working"] };
const schemaLiteral: JsonSchema = { type: "object", format: "json-schema" };
const record = (name: string, fields: Record<string, JsonSchema>) => ({
  input: object({ object: { const: name }, id: text }),
  output: object(fields),
});

const crm = app(
  "crm",
  [
    step(
      "crm.findContacts",
      object({ query: text, "limit?": { type: "integer", minimum: 1, maximum: 200 } }),
      object({ records: list(contact), total: number }),
    ),
    step("crm.getContact", object({ id: text }), contact),
    step(
      "crm.updateDeal",
      object({
        id: text,
        fields: object(
          { "stage?": stage, "amount?": number, "notes?": list(text) },
          { "x-refused": { createdAt: "it is read-only" } },
        ),
      }),
      object({ ok: { type: "boolean" } }),
      { effect: "write" },
    ),
    step(
      "crm.getRecord",
      object({ object: { type: "string", enum: ["Account", "Deal"] }, id: text }),
      { type: "object" },
      {
        variants: {
          by: "object",
          cases: {
            Account: record("Account", { name: text, seats: number }),
            Deal: record("Deal", { stage, amount: number }),
          },
        },
      },
    ),
    step("crm.getPayment", object({ id: text }), {
      oneOf: [object({ method: { const: "card" }, last4: text }), object({ method: { const: "bank" }, iban: text })],
    }),
    step(
      "crm.findLeads",
      object({ where: object({ "status?": leadStatus, "name?": text }, { "x-filter": true }) }),
      object({ status: leadStatus }),
    ),
    step("crm.archive", object({ id: text }), object({ ok: { type: "boolean" } }), { effect: "write" }),
  ],
  {
    triggers: [trigger("crm.dealChanged", "poll", object({ "stage?": stage }), object({ id: text, stage }))],
    definitions: {
      Named: object({ id: text, name: text }),
      Contact: {
        allOf: [
          { $ref: "#/$defs/Named" },
          object({
            score: number,
            active: { type: "boolean" },
            tags: list(text),
            stage,
            email: { type: ["string", "null"] },
            "manager?": contact,
          }),
        ],
      },
    },
  },
);

/** A small catalog that has one of each kind of schema. */
export const catalog: Catalog = {
  apps: [
    app("core", [], {
      triggers: [
        trigger("manual", "manual", object({ "input?": schemaLiteral }), { "x-schema-from": "input" }),
        trigger(
          "webhook",
          "webhook",
          object({ "body?": schemaLiteral }),
          object({
            body: { "x-schema-from": "body" },
            headers: { type: "object", additionalProperties: text, "x-lower-case": true },
          }),
        ),
        trigger(
          "schedule",
          "schedule",
          object({
            "cron?": { ...text, format: "cron" },
            "every?": { ...text, format: "time-span" },
            "at?": text,
            timeZone: { ...text, format: "time-zone" },
          }),
          object({ scheduledAt: text }),
        ),
      ],
    }),
    crm,
    app(
      "chat",
      [
        step("chat.post", object({ channel: { ...text, "x-ref": "chat.channel" }, text }), object({ ts: text }), {
          effect: "write",
        }),
      ],
      {
        lookups: [{ name: "chat.channel", title: "Channel" }],
      },
    ),
    app("email", [
      step(
        "email.send",
        object({ to: { ...list({ ...text, format: "email" }), minItems: 1 }, subject: text, "text?": text }),
        object({ id: text }),
        { effect: "write" },
      ),
    ]),
    app("http", [
      step(
        "http.request",
        object({ url: { ...text, "x-sink": "url" }, "body?": {} }),
        object({ status: number, body: {} }),
      ),
    ]),
    app("ai", [
      step(
        "ai.classify",
        object({ text, labels: list(text) }),
        object({ label: { ...text, "x-enum-from": "labels" } }),
      ),
      step(
        "ai.agent",
        object({ tools: list({ ...text, format: "read-step" }) }),
        object({ text: { ...text, contentMediaType: "text/markdown" } }),
      ),
    ]),
    app("code", [step("code.run", object({ "input?": { type: "object" }, run: { ...text, format: "code" } }), {})]),
  ],
};
