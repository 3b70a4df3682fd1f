import type { Json, StepEntry } from "@heddle/language";
import { findStep } from "@heddle/language/catalog/find";
import { schemasFor } from "@heddle/language/catalog/schemas-for";
import { z } from "zod";
import { defineStep, type HostServices, jsonValue, selfContained, type StepContext, StepError } from "../kit/index.ts";
import { nameClaimer } from "../sources/names.ts";
import { answerSchema, converse, type ReadTool } from "./converse.ts";
import { dataInput, markdown, schemaInput, taskInput } from "./fields.ts";
import { INSTRUCTIONS, taskTurn } from "./prompt.ts";

const MAX_ROUNDS = 15;
/** Providers take 64 characters, and a repeated name gets a number. */
const MAX_NAME_LENGTH = 60;

function canRead({ name, effect, effectBy }: StepEntry): boolean {
  return (
    !/^(ai|code|wait)\./.test(name) && (effect === "read" || Object.values(effectBy?.cases ?? {}).includes("read"))
  );
}

function toolsOf(names: string[], context: StepContext): ReadTool[] {
  const claim = nameClaimer();
  return [...new Set(names)].map((name) => {
    const step = findStep(context.catalog, name);
    if (!step) throw new StepError("refused", `The agent's tool ${name} is not a step in this workspace.`);
    if (!canRead(step))
      throw new StepError(
        "refused",
        `An agent can only read, so it cannot use ${name}. Make that a step of the workflow.`,
      );
    return {
      name: claim(name.replace(/[^A-Za-z0-9_]/g, "_").slice(0, MAX_NAME_LENGTH)),
      description: step.description,
      parameters: selfContained(schemasFor(context.catalog, step, {}).input),
      read: (input) =>
        context.call(name, input, { readOnly: true }).catch((error: Error) => {
          throw new StepError("refused", `The agent's call to ${name} failed: ${error.message}`);
        }),
    };
  });
}

export const agent = defineStep({
  name: "agent",
  title: "Run an AI agent",
  description:
    "Lets a model research a question with the steps that you choose, then answer or summarize. It can only read, " +
    "each call shows in the run, and a failed call fails the step.",
  summary: "Have an agent {task}",
  effect: "read",
  timeoutMs: 10 * 60_000,
  input: z.object({
    task: taskInput("Task"),
    input: dataInput().optional(),
    tools: z
      .array(z.string().meta({ format: "read-step" }))
      .max(20)
      .meta({ title: "Tools", description: "The steps that it may call, by name." }),
    schema: schemaInput("A JSON Schema for data, when the answer should have fields as well as text.").optional(),
  }),
  output: z.object({ text: markdown("The answer"), data: jsonValue().meta({ "x-schema-from": "schema" }) }),
  async run(host: HostServices, { task, input, tools, schema }, context) {
    const answer = answerSchema(
      { text: { type: "string", minLength: 1, description: "The result, in Markdown, ready to be sent as it is." } },
      schema,
    );
    const conversation = {
      instructions: INSTRUCTIONS.agent,
      task: taskTurn(task, input),
      answer,
      tools: toolsOf(tools, context),
      maxRounds: MAX_ROUNDS,
    };
    return { data: null, ...((await converse(host, conversation, context)) as { text: string; data?: Json }) };
  },
});
