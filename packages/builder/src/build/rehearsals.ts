import { rehearse, runTests } from "@heddle/engine";
import { type Catalog, describeNode, findNode, findStep, type Json, type Workflow } from "@heddle/language";
import type { Backtest, RehearsalReport } from "../conversation/shapes.ts";
import type { BuilderTools } from "../conversation/tools.ts";
import type { Example } from "./build.ts";

type Rehearsal = Awaited<ReturnType<typeof rehearse>>;

const MAX_SHOWN_CALLS = 20;
const MAX_BACKTEST_SAMPLES = 3;

function writesOf({ calls }: Rehearsal, workflow: Workflow, catalog: Catalog): RehearsalReport["calls"] {
  return calls
    .filter(({ effect }) => effect !== "read")
    .slice(0, MAX_SHOWN_CALLS)
    .map(({ step, nodeId, input }) => {
      const node = findNode(workflow, nodeId);
      return {
        step,
        nodeId,
        input,
        text: node ? describeNode(node, catalog) : (findStep(catalog, step)?.title ?? step),
      };
    });
}

export async function rehearseExamples(
  workflow: Workflow,
  examples: Example[],
  catalog: Catalog,
  { runCode }: BuilderTools,
): Promise<RehearsalReport[]> {
  const results = await runTests({ ...workflow, tests: examples.map(({ test }) => test) }, catalog, { runCode });
  return results.map(({ name, passed, problems, rehearsal }, at) => ({
    name,
    passed,
    problems,
    requirements: examples[at]!.requirements,
    event: examples[at]!.test.trigger,
    calls: writesOf(rehearsal, workflow, catalog),
  }));
}

/** A rehearsal with nothing expected of it, which shows what one event would lead to. */
export async function rehearseEvent(
  name: string,
  workflow: Workflow,
  event: Json,
  catalog: Catalog,
  { runCode }: BuilderTools,
): Promise<RehearsalReport> {
  const rehearsal = await rehearse({ workflow, catalog, trigger: event, runCode });
  const problems = rehearsal.error ? [rehearsal.error.message] : [];
  return {
    name,
    requirements: [],
    passed: problems.length === 0,
    problems,
    event,
    calls: writesOf(rehearsal, workflow, catalog),
  };
}

/** What the workflow would have done with the events that its trigger has already given. */
export async function backtest(
  workflow: Workflow,
  workflowId: string | null,
  catalog: Catalog,
  tools: BuilderTools,
): Promise<Backtest | null> {
  const events = workflow.trigger ? await tools.pastEvents(workflowId, workflow.trigger) : [];
  if (events.length === 0) return null;
  const result: Backtest = {
    events: events.length,
    fired: 0,
    failed: 0,
    since: events.map(({ at }) => at).sort()[0]!,
    samples: [],
  };
  for (const { at, event } of events) {
    const rehearsal = await rehearse({ workflow, catalog, trigger: event, now: at, runCode: tools.runCode });
    const calls = writesOf(rehearsal, workflow, catalog);
    if (rehearsal.error) result.failed += 1;
    if (calls.length === 0) continue;
    result.fired += 1;
    if (result.samples.length < MAX_BACKTEST_SAMPLES) result.samples.push({ at, calls });
  }
  return result;
}
