import { type Catalog, stringifyJson } from "@heddle/language";
import { stepsSignature } from "../agents/examples.ts";
import type { Finding } from "../conversation/shapes.ts";
import type { ConversationState } from "../conversation/state.ts";
import type { BuilderTools } from "../conversation/tools.ts";
import { oneLine } from "../discover/render-schema.ts";
import { type Build, type Candidate, type Example, replan, sendBack } from "./build.ts";
import { rehearseExamples } from "./rehearsals.ts";

export const hasExamples = (build: Build, candidate: Candidate): boolean =>
  build.examples?.steps === stepsSignature(candidate.workflow);

function describeMiss({ test }: Example, problems: string[]): Finding {
  const results = test.results ? ` with the results ${oneLine(stringifyJson(test.results), 500)}` : "";
  const detail = `The event was ${oneLine(stringifyJson(test.trigger), 500)}${results}.`;
  return { guard: "rehearsal", message: `The example “${test.name}” failed. ${problems.join(" ")}`, detail };
}

/** The workflow's earlier tests stay, unless the change was meant to make them fail. The new examples join them. */
async function withTests(
  candidate: Candidate,
  examples: Example[],
  catalog: Catalog,
  tools: BuilderTools,
): Promise<Candidate> {
  const { workflow } = candidate;
  const earlier = workflow.tests.filter(({ name }) => !examples.some(({ test }) => test.name === name));
  const reports = await rehearseExamples(
    workflow,
    earlier.map((test) => ({ test, requirements: [] })),
    catalog,
    tools,
  );
  const outdated = reports.filter(({ passed }) => !passed);
  return {
    ...candidate,
    workflow: {
      ...workflow,
      tests: [...earlier.filter((_, at) => reports[at]?.passed), ...examples.map(({ test }) => test)],
    },
    concerns: [
      ...candidate.concerns,
      ...outdated.map(
        ({ name, problems }) =>
          `The saved test “${name}” no longer passes, and approving removes it. ${problems.join(" ")}`,
      ),
    ],
  };
}

/** Weighs the examples and the audit, once both are in. Returns false until then. */
export async function prove(
  state: ConversationState,
  build: Build,
  candidate: Candidate,
  catalog: Catalog,
  tools: BuilderTools,
): Promise<boolean> {
  if (!build.examples || !hasExamples(build, candidate) || build.audit === null) return false;
  const examples = build.examples.list;
  const rehearsals = await rehearseExamples(candidate.workflow, examples, catalog, tools);
  const misses = rehearsals.flatMap(({ passed, problems }, at) =>
    passed ? [] : [describeMiss(examples[at]!, problems)],
  );
  if (misses.length > 0 && build.plan?.objection && !build.examplesRedone) {
    // It may be the example that is wrong, and only its own agent can mend that.
    Object.assign(build, { examplesRedone: true, examples: { steps: "", list: examples } });
    return true;
  }
  if (misses.length > 0) {
    sendBack(state, build, misses);
    return true;
  }
  const audit = build.audit.map((message): Finding => ({ guard: "audit", message }));
  const proven = await withTests(
    { ...candidate, rehearsals, concerns: [...build.audit, ...candidate.concerns] },
    examples,
    catalog,
    tools,
  );
  state.findings.push(...audit);
  if (audit.length > 0 && !build.audited) {
    build.audited = proven;
    replan(build, audit);
  } else Object.assign(build, { phase: "ready", candidate: proven });
  return true;
}
