import { findNode, sameData, type Workflow } from "@heddle/language";
import { isBlank, openDraft } from "../conversation/environment.ts";
import { stop } from "../conversation/receive.ts";
import { type Answer, ask, type ConversationState, say } from "../conversation/state.ts";
import type { BuilderTools } from "../conversation/tools.ts";
import { act } from "./act.ts";
import { edit } from "./draft.ts";
import { finish } from "./finish.ts";
import { likeliestStep } from "./menu.ts";
import { nextQuestion } from "./next-question.ts";
import type { Guided, GuidedAction, GuidedQuestion, Progress, Session } from "./state.ts";

const NOTICE =
  "No AI model is connected, so this is guided mode: I search for what you type, and you pick. To describe chores freely, connect a model in Settings, under Models.";
const MAX_HISTORY = 12;

/** Typed as a whole answer, these are never taken for a value. */
const COMMANDS = new Map<string, GuidedAction>([
  ...["back", "go back", "undo"].map((text) => [text, { do: "back" }] as const),
  ...["start over", "start again", "restart"].map((text) => [text, { do: "restart" }] as const),
  ...["stop", "cancel", "never mind"].map((text) => [text, { do: "stop" }] as const),
]);

function put(state: ConversationState, guided: Guided, asked: GuidedQuestion): void {
  const { base: _base, drift: _drift, history, ...progress } = guided;
  const { choices, typed, ...question } = asked;
  const distinct = choices.filter(
    ({ label, detail }, at) =>
      choices.findIndex((other) => other.label === label && other.detail === detail) === at ||
      choices[at]!.action.do === "node",
  );
  if (history.length > 0) distinct.push({ label: "Go back", action: { do: "back" } });
  // A question that is put again after a wrong answer is not another step to go back through.
  const isRepeat =
    history.length > 0 &&
    sameData([history.at(-1)!.progress, history.at(-1)!.question.typed], [progress, typed]) &&
    typed.do !== "hear";
  guided.history = [...(isRepeat ? history.slice(0, -1) : history), { progress, question: asked }].slice(-MAX_HISTORY);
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

const noProgress = (base: Workflow): Progress => ({
  draft: base,
  request: "",
  settled: [],
  meanings: {},
  asked: isBlank(base) ? [] : ["narrow", "watch"],
  current: null,
  isOtherwise: false,
  replacing: null,
  superseded: [],
  names: {},
});

/** The opening is no request when a button wrote it, about a failed run or a changed system. */
async function begin(state: ConversationState, tools: BuilderTools, opening: string): Promise<Guided> {
  const { workflowId, runId, messages } = state;
  if (!messages.some((message) => message.text === NOTICE)) say(state, "notice", NOTICE);
  const base = await openDraft(state, tools);
  const [[run], drift] = await Promise.all([
    workflowId !== null && runId !== null ? tools.runs(workflowId, runId) : [],
    workflowId !== null && !isBlank(base) ? tools.drift(workflowId) : [],
  ]);
  if (run?.error) say(state, "text", `The run failed: ${run.error.message}`);
  const isCanned = Boolean(run?.error) || drift.some(({ message }) => opening.includes(message));
  const current = findNode(base, run?.error?.nodeId ?? "")?.id ?? null;
  return { ...noProgress(base), request: isCanned ? "" : opening, current, base, drift, history: [] };
}

/** From a proposal, going back returns to the last question. */
function goBack(guided: Guided, isAsking: boolean): GuidedQuestion | undefined {
  const at = Math.max(0, guided.history.length - (isAsking ? 2 : 1));
  const earlier = guided.history[at];
  Object.assign(guided, earlier?.progress, { history: guided.history.slice(0, at) });
  return earlier?.question;
}

/** Takes one answer with no model: search ranks the choices, and the checker decides what is asked. */
export async function guide(state: ConversationState, answer: Answer, tools: BuilderTools): Promise<void> {
  const { text, value, choiceId, question } = answer;
  if (state.proposal?.status === "waiting") state.proposal.status = "replaced";
  const isOpening = state.guided === null;
  const guided = (state.guided ??= await begin(state, tools, text));
  const session: Session = { guided, catalog: await tools.catalog(), tools, person: state.person, gaps: state.gaps };
  if (isOpening) {
    guided.current ??= likeliestStep(session);
    return put(state, guided, await nextQuestion(session));
  }

  const purpose = question?.purpose.kind === "guided" ? question.purpose : undefined;
  const chosen =
    choiceId === undefined ? COMMANDS.get(text.toLowerCase().replace(/[.!]$/, "")) : purpose?.choices[choiceId];
  const action = chosen ?? purpose?.typed ?? { do: "hear" };
  switch (action.do) {
    case "stop":
      return stop(state);
    case "restart":
      state.guided = null;
      return void say(state, "text", "Starting over. What should the workflow do?");
    case "back":
      return put(state, guided, goBack(guided, purpose !== undefined) ?? (await nextQuestion(session)));
    case "propose": {
      edit(guided, ...(action.first ?? []));
      const remaining = await finish(state, session);
      return remaining && put(state, guided, remaining);
    }
    default: {
      const next = await act(session, action, chosen ? undefined : { text, value });
      put(state, guided, next ?? (await nextQuestion(session)));
    }
  }
}
