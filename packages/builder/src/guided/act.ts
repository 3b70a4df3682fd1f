import type { Json } from "@heddle/language";
import { describeWorkflow } from "../agents/describe.ts";
import { lookUp, nameKey } from "../build/names.ts";
import { askInput, askWhichInput } from "./ask-input.ts";
import { addCondition, allowEither, branch, onFailure } from "./branches.ts";
import { askComparison, askOperand, askSubject, typeOperand } from "./conditions.ts";
import { bodyField } from "./data.ts";
import { removeCurrent } from "./draft.ts";
import { askAfterMissing, askStep, askTrigger } from "./find.ts";
import { addLoop, askList } from "./loops.ts";
import { askMenu, askNode } from "./menu.ts";
import { nextQuestion } from "./next-question.ts";
import { askRepeat, askTime, setSchedule, typeRepeat, typeTime } from "./schedule.ts";
import { copyStep, moveInput, setInput, setMessage, typeInput, unsetInput } from "./set-input.ts";
import { fitted, slotAt } from "./slot.ts";
import { addStep, setTrigger } from "./start.ts";
import { again, type GuidedAction, type GuidedQuestion, type Session, type Target } from "./state.ts";
import { hear, rest } from "./unmet.ts";

/** What was typed, or given in a form. It is absent when a choice was clicked. */
export type Typed = { text: string; value: Json | undefined };

async function settleName(
  session: Session,
  { lookup, name, option }: Extract<GuidedAction, { do: "name" }>,
  text: string,
): Promise<GuidedQuestion | void> {
  const found = option ? undefined : await lookUp(session.tools, lookup, text);
  const chosen = option ?? (found?.kind === "one" ? found.options[0] : undefined);
  if (!chosen) return again(`“${text}” does not name exactly one either.`, await nextQuestion(session));
  session.guided.names = { ...session.guided.names, [nameKey(lookup, name)]: chosen };
}

function setBodyField(session: Session, target: Target, field: string): Promise<GuidedQuestion | void> {
  const value = fitted(slotAt(session, target), bodyField(session, field).expression);
  return setInput(session, { target, value, bodyField: field });
}

function askBodyField(session: Session, target: Target): GuidedQuestion | Promise<GuidedQuestion | void> {
  if (session.guided.draft.trigger?.name === "manual") return setBodyField(session, target, target.path.at(-1)!);
  return {
    text: "What is the field called in the webhook's JSON?",
    hint: "Such as message",
    choices: [],
    typed: { do: "typeBodyField", target },
  };
}

/** Carries out an answer. Returns the question that follows from it, or nothing when the draft decides that. */
export async function act(
  session: Session,
  action: Exclude<GuidedAction, { do: "propose" | "back" | "restart" | "stop" }>,
  typed: Typed | undefined,
): Promise<GuidedQuestion | void> {
  const { guided, catalog, tools } = session;
  const text = typed?.text ?? "";
  switch (action.do) {
    case "hear":
      return hear(session, text);
    case "findTrigger":
      return askTrigger(session, typed?.text);
    case "findStep":
      return askStep(session, typed?.text);
    case "missing":
      return askAfterMissing(session, action.kind, action.words);
    case "template":
      guided.draft = { ...(await tools.template(action.id, session.person.timeZone)), loose: guided.base.loose };
      return;
    case "trigger":
    case "step":
      // A search may hold values too, as in "email sam@example.com".
      if (action.search) guided.request += `\n${action.search}`;
      return action.do === "trigger"
        ? setTrigger(session, action.name, action.variant)
        : addStep(session, action.name, action.variant, action.before);
    case "goOn":
      return;
    case "findRepeat":
      return typed ? typeRepeat(session, text) : askRepeat(session);
    case "repeat":
      return askTime(session, action.days, action.means);
    case "time":
      return typeTime(session, action.days, action.means, text);
    case "schedule":
      return setSchedule(session, action.input, action.means);
    case "findInput":
      return askWhichInput(session, action.target, typed?.text);
    case "askInput":
      return askInput(session, action.target);
    case "typeInput":
      return typeInput(session, action.target, text, typed?.value);
    case "message":
      return setMessage(session, action);
    case "set":
      return setInput(session, action);
    case "copyStep":
      return copyStep(session, action);
    case "unset":
      return unsetInput(session, action.target);
    case "moveInput":
      return moveInput(session, action.target, action.key);
    case "askBodyField":
      return askBodyField(session, action.target);
    case "typeBodyField":
      return setBodyField(session, action.target, text);
    case "name":
      return settleName(session, action, text);
    case "replaceCondition":
      Object.assign(guided, { current: action.nodeId, replacing: action.part });
      return askSubject(session);
    case "findCondition":
      return askSubject(session, typed?.text);
    case "subject":
      return askComparison(action.datum);
    case "compare":
      return askOperand(session, action.datum, action.comparison);
    case "typeOperand":
      return typeOperand(session, action.datum, action.comparison, text);
    case "condition":
      return addCondition(session, action.condition);
    case "branch":
      return branch(session, action.condition, action.ids, action.otherwise);
    case "either":
      return allowEither(session, action.nodeId, action.condition);
    case "otherwise":
      return void Object.assign(guided, { current: action.nodeId, isOtherwise: true });
    case "onFailure":
      return onFailure(session, action.nodeId);
    case "findList":
      return askList(session, typed?.text ?? rest(session));
    case "loop":
      return addLoop(session, action.datum);
    case "pickNode":
      return askNode(session, typed?.text ?? guided.request);
    case "node":
      guided.current = action.nodeId;
      return askMenu(session);
    case "remove":
      return removeCurrent(guided);
    case "explain":
      return again(describeWorkflow(guided.draft, catalog), await askMenu(session));
    case "menu":
      guided.isOtherwise = false;
      return askMenu(session);
  }
}
