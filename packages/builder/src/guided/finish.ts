import { sampleFor } from "@heddle/engine";
import {
  checkWorkflow,
  describeNode,
  describeTrigger,
  findNode,
  isJsonObject,
  mapNodes,
  type StepNode,
  walkExpression,
  walkNodes,
  type Workflow,
} from "@heddle/language";
import { fieldsRead } from "../build/expressions.ts";
import { propose } from "../build/propose.ts";
import { rehearseEvent } from "../build/rehearsals.ts";
import { completeSample, eventSchemaOf, fixedEventFields } from "../build/samples.ts";
import { isBlank, UNTITLED } from "../conversation/environment.ts";
import type { ConversationState } from "../conversation/state.ts";
import { oneLine } from "../discover/render-schema.ts";
import { namesRead, unusedResults } from "./draft.ts";
import { askIfEmpty, askWhatToWatch } from "./last-questions.ts";
import { askMenu, onlyReads, quoteUnmet } from "./menu.ts";
import { neededQuestion } from "./next-question.ts";
import { again, type GuidedQuestion, type Session } from "./state.ts";

/** Data in words is too long for a name, and without it a step goes by its title. */
function withoutData(step: StepNode): StepNode {
  const entries = step.input.entries.filter(({ value }) => !walkExpression(value).some(({ kind }) => kind === "name"));
  return { ...step, input: { ...step.input, entries } };
}

/** Names the workflow, and drops the names of new results that nothing reads. */
function tidied({ guided: { draft, base }, catalog }: Session): Workflow {
  const read = namesRead(draft);
  const steps = mapNodes(draft.steps, (node) => {
    if (node.kind !== "step" || node.name === undefined || read.has(node.name) || findNode(base, node.id)) return node;
    const { name: _unused, ...unnamed } = node;
    return unnamed;
  });
  const last = [...walkNodes(steps)].findLast((node) => node.kind === "step");
  const action = last ? describeNode(withoutData(last), catalog) : "";
  const title = `${describeTrigger(draft.trigger, catalog)}: ${action.charAt(0).toLowerCase()}${action.slice(1)}`;
  return { ...draft, steps, name: isBlank(base) && draft.name === UNTITLED ? oneLine(title, 90) : draft.name };
}

/** Proposes the draft, or gives the question that must come first. */
export async function finish(state: ConversationState, session: Session): Promise<GuidedQuestion | void> {
  const { guided, catalog, tools } = session;
  const needed = (await neededQuestion(session)) ?? askWhatToWatch(session) ?? askIfEmpty(session);
  if (needed) return needed;
  const workflow = tidied(session);
  const error = checkWorkflow({ ...workflow, loose: [] }, catalog).find(({ severity }) => severity === "error");
  if (error) return again(error.message, await askMenu(session));
  const schema = eventSchemaOf(workflow, catalog);
  const sample = sampleFor(schema);
  const event = isJsonObject(sample)
    ? completeSample(schema, fixedEventFields(workflow), fieldsRead(workflow)).value
    : sample;
  const rehearsals = [await rehearseEvent("A made-up event", workflow, event, catalog, tools)];
  const unmet = quoteUnmet(session);
  const concerns = [
    ...(unmet
      ? [
          `Your request also says ${unmet}, and nothing in this workflow stands for that. If it matters, ask for changes.`,
        ]
      : []),
    ...(onlyReads(session)
      ? ["It only reads: it sends and changes nothing."]
      : unusedResults(session).map((node) => `Nothing uses the result of “${describeNode(node, catalog)}”.`)),
  ];
  const candidate = { workflow, served: {}, rehearsals, concerns, notes: [] };
  await propose(state, { base: guided.base, candidate, intent: null }, catalog, tools);
}
