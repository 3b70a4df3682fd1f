import { sampleFor } from "@heddle/engine";
import {
  checkWorkflow,
  describeNode,
  describeTrigger,
  findNode,
  isJsonObject,
  mapNodes,
  walkNodes,
  type Workflow,
} from "@heddle/language";
import { allExpressions, fieldsRead } from "../build/expressions.ts";
import { propose } from "../build/propose.ts";
import { rehearseEvent } from "../build/rehearsals.ts";
import { completeSample, eventSchemaOf, fixedEventFields } from "../build/samples.ts";
import { isBlank, openDraft, UNTITLED } from "../conversation/environment.ts";
import { type Answer, ask, type ConversationState, say } from "../conversation/state.ts";
import type { BuilderTools } from "../conversation/tools.ts";
import { oneLine } from "../discover/render-schema.ts";
import { act } from "./act.ts";
import { askMenu, nextQuestion } from "./next-question.ts";
import { hear } from "./wording.ts";
import { stepChoices } from "./start.ts";
import { again, type Guided, type GuidedQuestion, type Session } from "./state.ts";

const NOTICE =
  "No AI model is connected, so this is guided mode: I search for what you type, and you pick. To describe chores freely, connect a model in Settings, under Models.";

function put(state: ConversationState, { choices, typed, ...question }: GuidedQuestion): void {
  const distinct = choices.filter(
    ({ label }, at) => choices.findIndex((other) => other.label === label) === at || choices[at]!.action.do === "node",
  );
  ask(state, {
    ...question,
    choices: distinct.map(({ action: _action, ...choice }, at) => ({ id: String(at), ...choice })),
    purpose: {
      kind: "guided",
      typed,
      choices: Object.fromEntries(distinct.map(({ action }, at) => [String(at), action])),
    },
  });
}

/** Names the workflow, and drops the names of new results that nothing reads. */
function tidied({ guided: { draft, base }, catalog }: Session): Workflow {
  const read = new Set(
    allExpressions(draft).flatMap(({ expression }) => (expression.kind === "name" ? [expression.name] : [])),
  );
  const steps = mapNodes(draft.steps, (node) => {
    if (node.kind !== "step" || node.name === undefined || read.has(node.name) || findNode(base, node.id)) return node;
    const { name: _unused, ...unnamed } = node;
    return unnamed;
  });
  const last = [...walkNodes(steps)].findLast(({ kind }) => kind === "step");
  const action = last ? describeNode(last, catalog) : "";
  const title = `${describeTrigger(draft.trigger, catalog)}: ${action.charAt(0).toLowerCase()}${action.slice(1)}`;
  return { ...draft, steps, name: isBlank(base) && draft.name === UNTITLED ? oneLine(title, 90) : draft.name };
}

async function finish(state: ConversationState, session: Session): Promise<GuidedQuestion | void> {
  const { guided, catalog, tools } = session;
  const workflow = tidied(session);
  const error = checkWorkflow({ ...workflow, loose: [] }, catalog).find(({ severity }) => severity === "error");
  if (error || !workflow.trigger)
    return again(error?.message ?? "It needs a trigger first.", await nextQuestion(session));
  const schema = eventSchemaOf(workflow, catalog);
  const sample = sampleFor(schema);
  const event = isJsonObject(sample)
    ? completeSample(schema, fixedEventFields(workflow), fieldsRead(workflow)).value
    : sample;
  const rehearsals = [await rehearseEvent("A made-up event", workflow, event, catalog, tools)];
  const candidate = { workflow, served: {}, rehearsals, concerns: [], notes: [] };
  await propose(state, { base: guided.base, candidate, intent: null }, catalog, tools);
}

async function begin(state: ConversationState, tools: BuilderTools): Promise<Guided> {
  if (!state.messages.some((message) => message.text === NOTICE)) say(state, "notice", NOTICE);
  const base = await openDraft(state, tools);
  const [run] =
    state.workflowId !== null && state.runId !== null ? await tools.runs(state.workflowId, state.runId) : [];
  if (run?.error) say(state, "text", `The run failed: ${run.error.message}`);
  const current = findNode(base, run?.error?.nodeId ?? "")?.id ?? null;
  return { base, draft: base, request: "", rest: "", wish: "", isNarrowed: true, current, names: {} };
}

/** For a message that answers no question: the usual next question, with the steps that the words suggest. */
async function open(session: Session, text: string): Promise<GuidedQuestion> {
  const question = await nextQuestion(session);
  const isMenu = question.typed.do === "findStep" && session.guided.draft.steps.length > 0;
  if (!isMenu) return question;
  const suggested = stepChoices(session, text, 2).map((choice) => ({ ...choice, label: `Add “${choice.label}”` }));
  const menu = await askMenu(session);
  return { ...menu, choices: [...menu.choices, ...suggested] };
}

/** Takes one answer with no model: search ranks the choices, and the checker decides what is asked. */
export async function guide(state: ConversationState, answer: Answer, tools: BuilderTools): Promise<void> {
  const { text, value, choiceId, question } = answer;
  const purpose = question?.purpose.kind === "guided" && state.guided ? question.purpose : undefined;
  if (state.proposal?.status === "waiting") state.proposal.status = "replaced";
  state.guided ??= await begin(state, tools);
  if (!purpose) hear(state.guided, text);
  const session = { guided: state.guided, catalog: await tools.catalog(), tools, person: state.person };
  if (!purpose) return put(state, await open(session, text));

  const chosen = choiceId === undefined ? undefined : purpose.choices[choiceId];
  if (chosen?.do === "propose") {
    const remaining = await finish(state, session);
    return remaining && put(state, remaining);
  }
  const next = await act(session, chosen ?? purpose.typed, chosen ? undefined : { text, value });
  put(state, next ?? (await nextQuestion(session)));
}
