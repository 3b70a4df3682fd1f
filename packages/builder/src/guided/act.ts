import { type Json, validateValue } from "@heddle/language";
import { describeWorkflow } from "../agents/describe.ts";
import { lookUp, nameKey } from "../build/names.ts";
import { askInput, askWhichInput } from "./ask-input.ts";
import { fitted, slotAt } from "./slot.ts";
import { hear } from "./wording.ts";
import { addCondition, askComparison, askOperand, askSubject, typeOperand } from "./conditions.ts";
import { addLoop, askList } from "./loops.ts";
import { bodyField } from "./data.ts";
import { edit } from "./draft.ts";
import { askMenu, askNode, nextQuestion } from "./next-question.ts";
import { askRepeat, askTime, clockTimes, setCron } from "./schedule.ts";
import { setInput, typeInput } from "./set-input.ts";
import { addStep, askStep, askTrigger, setTrigger } from "./start.ts";
import { again, type GuidedAction, type GuidedQuestion, type Session } from "./state.ts";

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
  session.guided.names[nameKey(lookup, name)] = chosen;
}

/** Carries out an answer. Returns the question that follows from it, or nothing when the draft decides that. */
export async function act(
  session: Session,
  action: GuidedAction,
  typed: Typed | undefined,
): Promise<GuidedQuestion | void> {
  const { guided, catalog, tools } = session;
  const text = typed?.text ?? "";
  const words = typed?.text ?? guided.rest;
  switch (action.do) {
    case "findTrigger":
      guided.request += `\n${text}`;
      return askTrigger(session, words);
    case "findStep":
      hear(guided, text);
      return askStep(session, typed?.text ?? guided.wish);
    case "template":
      guided.draft = { ...(await tools.template(action.id, session.person.timeZone)), loose: guided.base.loose };
      return;
    case "trigger":
      return setTrigger(session, action.name);
    case "step":
      return addStep(session, action.name);
    case "stepBefore":
      return addStep(session, action.name, action.nodeId);
    case "goOn":
      return;
    case "findRepeat":
      guided.request += `\n${text}`;
      return validateValue({ format: "cron", type: "string" }, text).length === 0
        ? setCron(session, text)
        : askRepeat(text);
    case "repeat":
      return askTime(session, action.days);
    case "time": {
      const [time] = clockTimes(text);
      return time
        ? setCron(session, `${time[1]} ${time[0]} ${action.days}`)
        : again("That is not a time of day.", askTime(session, action.days));
    }
    case "cron":
      return setCron(session, action.cron);
    case "findInput":
      return askWhichInput(session, action.target, words);
    case "askInput":
      return askInput(session, action.target);
    case "typeInput":
      return typeInput(session, action.target, text, typed?.value);
    case "set":
      return setInput(session, action.target, action.value, action.bodyField);
    case "unset":
      return edit(guided, { op: "update", id: action.target.nodeId, input: action.target.path, value: null });
    case "askBodyField":
      return {
        text: "What is the field called in the webhook's JSON?",
        hint: "Such as message",
        choices: [],
        typed: { do: "typeBodyField", target: action.target },
      };
    case "typeBodyField":
      return setInput(
        session,
        action.target,
        fitted(slotAt(session, action.target), bodyField(session, text).expression),
        text,
      );
    case "name":
      return settleName(session, action, text);
    case "findCondition":
      return askSubject(session, typed?.text);
    case "subject":
      return askComparison(action.datum);
    case "compare":
      return askOperand(session, action.datum, action.comparison);
    case "typeOperand":
      return typeOperand(session, action.datum, action.comparison, text);
    case "condition":
      return addCondition(session, action.datum, action.condition);
    case "findList":
      return askList(session, words);
    case "loop":
      return addLoop(session, action.datum);
    case "pickNode":
      return askNode(session, words);
    case "node":
      guided.current = action.nodeId;
      return askMenu(session);
    case "remove":
      edit(guided, { op: "remove", ids: [guided.current ?? ""] });
      guided.current = null;
      return;
    case "explain":
      return again(describeWorkflow(guided.draft, catalog), await askMenu(session));
    case "menu":
    case "propose":
      return askMenu(session);
  }
}
