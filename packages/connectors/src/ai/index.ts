import { z } from "zod";
import { defineConnector, defineStep, type HostServices, jsonValue, StepError } from "../kit/index.ts";
import { agent } from "./agent.ts";
import { answerSchema, converse } from "./converse.ts";
import { dataInput, markdown, schemaInput, taskInput } from "./fields.ts";
import { INSTRUCTIONS, taskTurn } from "./prompt.ts";

const TIMEOUT_MS = 3 * 60_000;
const ANSWER_ONLY = { instructions: INSTRUCTIONS.answer, maxRounds: 3 };

const write = defineStep({
  name: "write",
  title: "Write text with AI",
  description: "Has a model write, draft, summarize, rewrite or translate text.",
  summary: "Have AI {prompt}",
  effect: "read",
  timeoutMs: TIMEOUT_MS,
  input: z.object({ prompt: taskInput("What to write"), input: dataInput().optional() }),
  output: z.object({ text: markdown("The text") }),
  async run(host: HostServices, { prompt, input }, { signal }) {
    const text = (
      await host.model({ instructions: INSTRUCTIONS.write, turns: [taskTurn(prompt, input)], signal })
    ).text.trim();
    if (!text) throw new StepError("not-applied", "The model wrote nothing.");
    return { text };
  },
});

const classify = defineStep({
  name: "classify",
  title: "Classify with AI",
  description:
    "Has a model choose one of your labels, to categorize, triage or route a text, or to judge its sentiment or urgency.",
  summary: "Classify as {labels}",
  effect: "read",
  timeoutMs: TIMEOUT_MS,
  input: z.object({
    input: dataInput(),
    labels: z
      .array(z.string().min(1))
      .min(2)
      .max(200)
      .meta({ title: "Labels", description: "It must choose one, so include one for anything else." }),
    instructions: taskInput("How to choose").optional(),
  }),
  output: z.object({ label: z.string().meta({ "x-enum-from": "labels" }), reason: z.string() }),
  async run(host: HostServices, { input, labels, instructions = "" }, context) {
    const answer = answerSchema({
      reason: { type: "string", description: "One sentence." },
      label: { type: "string", enum: labels },
    });
    const task = taskTurn(`Choose the label that fits the data best. ${instructions}`.trim(), input);
    return (await converse(host, { ...ANSWER_ONLY, task, answer }, context)) as { label: string; reason: string };
  },
});

const extract = defineStep({
  name: "extract",
  title: "Extract fields with AI",
  description:
    "Has a model pull structured fields out of a text, such as an email or a transcript. The result always fits your schema.",
  summary: "Extract fields from {input}",
  effect: "read",
  timeoutMs: TIMEOUT_MS,
  input: z.object({
    input: dataInput(),
    schema: schemaInput("A JSON Schema for the result. Require only what every text will say."),
    instructions: taskInput("Guidance").optional(),
  }),
  output: jsonValue().meta({ "x-schema-from": "schema" }),
  async run(host: HostServices, { input, schema, instructions = "" }, context) {
    const task = taskTurn(`Extract the fields of the answer from the data. ${instructions}`.trim(), input);
    return (await converse(host, { ...ANSWER_ONLY, task, answer: answerSchema({}, schema) }, context)).data!;
  },
});

export const ai = defineConnector({
  name: "ai",
  title: "AI",
  description: "Write, classify, extract and research with the workspace's model.",
  connection: "none",
  config: z.object({}),
  client: ({ host }) => host,
  steps: [write, classify, extract, agent],
});
