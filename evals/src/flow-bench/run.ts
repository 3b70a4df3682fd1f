import { type BuilderTools, type Environment, type Intent, type Model, newConversation } from "@heddle/builder";
import { plan } from "@heddle/builder/agents/plan";
import { MAX_REPAIRS, startBuild } from "@heddle/builder/build/build";
import { type Catalog, checkSource, walkNodes, type Workflow } from "@heddle/language";
import { Eval } from "braintrust";
import { PERSON } from "../cases/case.ts";
import { describeEstimate, passRate } from "../report/statistics.ts";
import { type Bench, QUIET } from "../suite.ts";
import { readFlowBench } from "./data.ts";
import { skeleton, workflowFromPython } from "./python.ts";

/** The requests name no trigger, recipient or value, so they skip the conversation and go to the planner as they are. */
function intentOf(request: string, base: Workflow): Intent {
  const trigger = { number: 2, kind: "trigger", text: "It is run by hand. The steps need no inputs." } as const;
  return {
    name: base.name,
    summary: request,
    requirements: [{ number: 1, kind: "action", text: request }, ...(base.trigger ? [] : [trigger])],
    values: [],
    examples: [],
    touches: [...walkNodes(base.steps)].map(({ id }) => id),
  };
}

async function planWithRepairs(model: Model, catalog: Catalog, request: string, base: Workflow): Promise<string> {
  const state = newConversation({ person: PERSON, workflowId: null, runId: null, mode: "model" });
  const environment: Environment = {
    store: { read: async () => state, update: async (change) => change(state), show: async () => {} },
    tools: { catalog: async () => catalog } as BuilderTools,
    models: () => model,
    tokensPerBuild: null,
  };
  const build = startBuild(state, intentOf(request, base), base);
  for (let repairs = 0; repairs <= MAX_REPAIRS; repairs++) {
    (await plan(environment, state, build))(state, build);
    if (build.problem || !build.plan) return `refused: ${build.problem}`;
    const { workflow, diagnostics } = checkSource(build.plan.source, catalog);
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    if (workflow && errors.length === 0) return skeleton(workflow.steps);
    build.feedback = errors.map(({ message, line }) => ({ guard: "checker", message, line }));
  }
  return `still wrong: ${build.feedback[0]?.message}`;
}

/** Cases at even places in the file are for tuning, and the others are kept out. */
export async function runFlowBench(
  folder: string,
  split: string,
  concurrency: number,
  { platform, models }: Bench,
): Promise<string> {
  const { catalog, stepOf, cases } = readFlowBench(folder);
  const chosen = cases.filter((_, index) => split === "all" || (index % 2 === 0) === (split === "tuning"));
  const { results } = await Eval(
    "Heddle on FLOW-BENCH",
    {
      data: chosen.map((input) => ({ input, expected: skeleton(workflowFromPython(input.expected, stepOf).steps) })),
      maxConcurrency: concurrency,
      task: async ({ id, request, prior }) =>
        planWithRepairs(
          await models.model(platform, `flow-${id}`),
          catalog,
          request,
          workflowFromPython(prior, stepOf),
        ),
      scores: [({ output, expected }) => ({ name: "exactMatch", score: Number(output === expected) })],
    },
    { noSendLogs: !process.env.BRAINTRUST_API_KEY, reporter: QUIET },
  );
  const misses = results.filter(({ scores }) => scores.exactMatch !== 1);
  const rate = passRate(results.map(({ scores }) => scores.exactMatch ?? 0));
  return [
    ...misses.map(
      ({ input, output, expected, error }) =>
        `${input.id}: ${input.request}\n  wanted ${expected}\n  got    ${error ?? output}`,
    ),
    `Exact match: ${results.length - misses.length} of ${results.length}, ${describeEstimate(rate)}, with replies from ${models.description}.`,
  ].join("\n");
}
