import {
  type Catalog,
  findStep,
  isJsonObject,
  type Json,
  type JsonSchema,
  listNames,
  parseJson,
  printExpression,
  schemasFor,
  type ScriptedResult,
  type StepNode,
  stringifyJson,
  walkNodes,
  type Workflow,
} from "@heddle/language";
import { z } from "zod";
import type { Build, Example } from "../build/build.ts";
import { fieldsRead } from "../build/expressions.ts";
import { CLOCK, completeSample, eventSchemaOf, fixedEventFields } from "../build/samples.ts";
import type { Environment } from "../conversation/environment.ts";
import { focusOn, oneLine, renderSchema } from "../discover/render-schema.ts";
import { requestFor } from "../prompts/render.ts";
import { describeIntent } from "./describe.ts";
import { defineTool, runAgent } from "./run-agent.ts";

const exampleSchema = z.object({
  name: z.string().min(1).max(200).describe("The situation and what should happen, in a few words."),
  requirements: z.array(z.int()).describe("The requirements that it tries."),
  event: z.string(),
  results: z.array(
    z.object({
      step: z.string(),
      output: z.string().describe("JSON. Or, for a step that fails, ERROR: and the reason."),
    }),
  ),
  calls: z.array(z.object({ step: z.string(), mentions: z.array(z.string()) })),
});

type Written = z.output<typeof exampleSchema>;

const callsIn = (workflow: Workflow): StepNode[] =>
  [...walkNodes(workflow.steps)].filter((node) => node.kind === "step");

function outputOf(catalog: Catalog, { step, input }: StepNode): JsonSchema {
  const entry = findStep(catalog, step);
  return entry ? schemasFor(catalog, entry, input).output : {};
}

/** Examples hold while this stays the same: the trigger and the steps that they were written for. */
export function stepsSignature(workflow: Workflow): string {
  const { trigger } = workflow;
  return stringifyJson([
    trigger?.name,
    trigger && printExpression(trigger.input),
    callsIn(workflow)
      .map(({ step }) => step)
      .sort(),
  ]);
}

/** It shows what the workflow calls, and never when: no condition, title or input value. */
function requestOf(build: Build, workflow: Workflow, catalog: Catalog): string {
  const task = describeIntent(build.intent);
  const focus = focusOn(`${task} ${[...fieldsRead(workflow)].join(" ")}`, 14);
  const calls = callsIn(workflow);
  const describeCall = ({ step, input }: StepNode): string => {
    const keys = input.entries.flatMap((entry) => (entry.kind === "property" ? [entry.key] : []));
    return `${step}({ ${keys.join(", ")} })${findStep(catalog, step)?.effect === "read" ? "" : " [writes]"}`;
  };
  const describeResult = (call: StepNode): string =>
    `// ${oneLine(findStep(catalog, call.step)?.description ?? "", 420)}\n${call.step} → ${renderSchema(outputOf(catalog, call), focus)}`;
  const { trigger } = workflow;
  const objection = build.examplesRedone ? (build.plan?.objection ?? "") : "";
  return requestFor("examples", {
    task,
    trigger: `${trigger?.name}(${trigger && printExpression(trigger.input)}) → ${renderSchema(eventSchemaOf(workflow, catalog), focus)}`,
    calls: calls.map(describeCall).join("\n"),
    steps: [...new Set(calls.filter(({ name }) => name !== undefined).map(describeResult))].join("\n"),
    names: [...new Set(listNames(workflow, catalog).map(({ name, id }) => `${name}: ${id ?? name}`))].join("\n"),
    earlier: objection && (build.examples?.list ?? []).map(({ test }) => stringifyJson(test)).join("\n"),
    objection,
  });
}

function toExample(written: Written, workflow: Workflow, catalog: Catalog, problems: string[]): Example {
  const read = fieldsRead(workflow);
  const calls = callsIn(workflow);
  const complain = (problem: string): unknown => problems.push(`In "${written.name}", ${problem}`);
  /** A step that is called in several places may have a schema for each, and any of them will do. */
  function sample(subject: string, json: string, schemas: JsonSchema[], defaults = {}): Json {
    try {
      const given = parseJson(json);
      const value = isJsonObject(given) ? { ...defaults, ...given } : given;
      const tries = schemas.map((schema) => completeSample(schema, value, read));
      const best = tries.find((each) => each.problems.length === 0) ?? tries[0];
      for (const problem of best?.problems ?? []) complain(`${subject} breaks its schema: ${problem}`);
      return best?.value ?? null;
    } catch {
      complain(`${subject} is not valid JSON.`);
      return null;
    }
  }
  for (const { step } of [...written.results, ...written.calls])
    if (!findStep(catalog, step)) complain(`there is no step called ${step}.`);
  const results: Record<string, ScriptedResult[]> = {};
  for (const { step, output } of written.results) {
    const schemas = calls.filter((call) => call.step === step).map((call) => outputOf(catalog, call));
    if (schemas.length === 0) continue;
    const list = (results[step] ??= []);
    const inTurn = [...schemas.slice(list.length), ...schemas];
    list.push(
      output.startsWith("ERROR:")
        ? { error: output.slice(6).trim() }
        : { output: sample(`the result of ${step}`, output, inTurn) },
    );
  }
  const scripted = Object.entries(results).map(([step, list]) => [step, list.length === 1 ? list[0]! : list] as const);
  return {
    requirements: written.requirements,
    test: {
      name: written.name,
      trigger: sample("the event", written.event, [eventSchemaOf(workflow, catalog)], fixedEventFields(workflow)),
      ...(scripted.length > 0 && { results: Object.fromEntries(scripted) }),
      now: CLOCK,
      expect: {
        calls: written.calls.map(({ step, mentions }) => (mentions.length > 0 ? { step, mentions } : { step })),
      },
    },
  };
}

/** Turns the intent's examples into events and the calls that they should lead to. */
export async function writeExamples(environment: Environment, build: Build, workflow: Workflow): Promise<Example[]> {
  const catalog = await environment.tools.catalog();
  return runAgent<Example[]>(environment, {
    role: "examples",
    request: requestOf(build, workflow, catalog),
    tools: [
      defineTool({
        name: "submit_examples",
        description: "Submits the examples.",
        input: z.object({ examples: z.array(exampleSchema).min(1).max(12) }),
        run({ examples }) {
          const problems: string[] = [];
          const list = examples.map((example) => toExample(example, workflow, catalog, problems));
          if (new Set(examples.map(({ name }) => name)).size < examples.length)
            problems.push("Give each example a name of its own.");
          return problems.length > 0
            ? { error: problems.slice(0, 10).join("\n"), guard: "example-schema" }
            : { done: list };
        },
      }),
    ],
    onText: () => ({ error: "Call submit_examples." }),
  });
}
