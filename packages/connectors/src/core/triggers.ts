import { z } from "zod";
import { CORE_APP, defineConnector, defineTrigger, jsonObject, jsonValue } from "../kit/index.ts";

const schemaInput = (title: string, description: string) =>
  jsonObject().meta({ title, description, format: "json-schema" }).optional();

const manual = defineTrigger({
  name: "manual",
  title: "Run by hand",
  description: "Starts when someone presses Run, or when another workflow calls this one.",
  summary: "When run by hand",
  delivery: "manual",
  input: z.object({ input: schemaInput("Input", "A JSON Schema for what the run is given.") }),
  output: jsonValue().meta({ "x-schema-from": "input" }),
});

const webhook = defineTrigger({
  name: "webhook",
  title: "Webhook arrives",
  description: "Starts when another system sends an HTTP request to this workflow's own address.",
  summary: "When a webhook arrives",
  delivery: "webhook",
  input: z.object({ body: schemaInput("Body", "A JSON Schema for the request's body. Other bodies are refused.") }),
  output: z.object({
    body: jsonValue().meta({ "x-schema-from": "body" }),
    headers: z.record(z.string(), z.string()).meta({ description: "With lower-case names.", "x-lower-case": true }),
    query: z.record(z.string(), z.string()),
  }),
});

const localTime = (title: string, description: string) =>
  z
    .string()
    .regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d)?$/)
    .meta({ title, description, "x-role": "time" })
    .optional();

const schedule = defineTrigger({
  name: "schedule",
  title: "On a schedule",
  description:
    "Starts at set times: daily, weekly, on weekdays, every so often, or once. Give one of cron, every and at.",
  summary: "On a schedule",
  delivery: "schedule",
  input: z.object({
    cron: z
      .string()
      .meta({ title: "Times", description: "Five fields, as in 0 8 * * 1-5.", format: "cron", "x-role": "time" })
      .optional(),
    every: z
      .string()
      .meta({
        title: "Every",
        description: "A span such as 15m or 2d, counted from start.",
        format: "time-span",
        "x-role": "time",
      })
      .optional(),
    at: localTime("Once at", "A local time, such as 2027-03-01T09:00."),
    start: localTime("Starting", "The local time of the first run, such as 2027-03-01T09:00."),
    timeZone: z.string().meta({ title: "Time zone", description: "Such as Europe/Warsaw.", format: "time-zone" }),
    stopAfter: z.int().min(1).meta({ title: "Stop after", description: "How many runs to make in all." }).optional(),
  }),
  output: z.object({ scheduledAt: z.string().meta({ format: "date-time" }), timeZone: z.string() }),
});

export const core = defineConnector({
  name: CORE_APP,
  title: "Core",
  description: "Start a workflow by hand, by webhook or on a schedule.",
  connection: "none",
  config: z.object({}),
  client: () => null,
  steps: [],
  triggers: [manual, webhook, schedule],
});
