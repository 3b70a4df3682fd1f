import { childLists, findNode, inputAt, TRIGGER_ID, walkNodes } from "@heddle/language";
import { askAboutName, lookUpNames, withNames } from "../build/names.ts";
import { askAboutFault, firstFault } from "./faults.ts";
import { askWhichInput, fieldChoice } from "./ask-input.ts";
import { askStep, askTrigger } from "./find.ts";
import { askForMaterial } from "./material.ts";
import { askMenu } from "./menu.ts";
import { askRepeat, SCHEDULE_KINDS } from "./schedule.ts";
import { emptySettings, fieldsAt, TRIGGER } from "./slot.ts";
import type { GuidedChoice, GuidedQuestion, Session } from "./state.ts";
import { suggestedInputs } from "./suggestions.ts";
import { phrasesFor } from "./unmet.ts";
import { inputOf, isFirstTime } from "./draft.ts";

/** A trigger that can be kept to one place, such as a channel, when the request says more of it. */
async function askToNarrow(session: Session): Promise<GuidedQuestion | undefined> {
  const places = isFirstTime(session.guided, "narrow")
    ? emptySettings(session).filter(({ schema }) => schema["x-ref"])
    : [];
  if (places.length === 0 || phrasesFor(session, TRIGGER_ID).length === 0) return undefined;
  const choices: GuidedChoice[] = [
    ...(await suggestedInputs(session, TRIGGER_ID)),
    ...places.map((field) => ({ ...fieldChoice(TRIGGER, field), label: `Narrow it by “${field.label}”` })),
    { label: "Every time", action: { do: "goOn" } },
  ];
  return { text: "Should it start every time?", choices, typed: { do: "findInput", target: TRIGGER } };
}

/** A new search finds every record until it is given a filter. */
async function askToFilter(session: Session): Promise<GuidedQuestion | undefined> {
  const { guided } = session;
  for (const { id: nodeId } of walkNodes(guided.draft.steps)) {
    const filter = fieldsAt(session, { nodeId, path: [] }).find(({ schema }) => schema["x-filter"]);
    if (
      !filter ||
      findNode(guided.base, nodeId) ||
      inputAt(inputOf(guided, nodeId)!, filter.key) ||
      !isFirstTime(guided, nodeId)
    )
      continue;
    const { choices, ...question } = askWhichInput(session, { nodeId, path: [filter.key] });
    const named = (await suggestedInputs(session, nodeId)).filter(({ action }) => action.do === "set");
    const fields = choices.slice(0, 4).map((choice) => ({ ...choice, label: `Narrow it by “${choice.label}”` }));
    return {
      ...question,
      text: "Which records should it find?",
      hint: "Or type a field's name",
      choices: [...named, ...fields, { label: "All of them", action: { do: "goOn" } }],
    };
  }
  return undefined;
}

async function askOpenName(session: Session): Promise<GuidedQuestion | undefined> {
  const { guided, catalog, tools } = session;
  const open = (await lookUpNames(guided.draft, catalog, guided.names, tools)).find(
    ({ found }) => found.kind !== "failed",
  );
  guided.draft = withNames(guided.draft, catalog, guided.names);
  if (!open) return undefined;
  const { lookup, name } = open;
  const { options, ...question } = askAboutName(open, catalog);
  const choices = options.map((option): GuidedChoice => ({
    label: option.name,
    detail: option.detail,
    action: { do: "name", lookup, name, option },
  }));
  return { ...question, choices, typed: { do: "name", lookup, name } };
}

/** What the draft cannot do without, if anything. */
export async function neededQuestion(session: Session): Promise<GuidedQuestion | undefined> {
  const { guided } = session;
  const { trigger, steps } = guided.draft;
  if (!trigger) return askTrigger(session);
  if (trigger.name === "schedule" && !SCHEDULE_KINDS.some((key) => inputAt(trigger.input, key)))
    return askRepeat(session);
  const fault = firstFault(session);
  if (fault) return (await askAboutFault(session, fault)) ?? neededQuestion(session);
  const narrowing = (await askToNarrow(session)) ?? (await askToFilter(session)) ?? askForMaterial(session);
  if (narrowing) return narrowing;
  const current = findNode(guided.draft, guided.current ?? "");
  const isEmptyBlock = current !== undefined && childLists(current)[0]?.nodes.length === 0;
  if (steps.length === 0 || isEmptyBlock || guided.isOtherwise) return askStep(session);
  return askOpenName(session);
}

export const nextQuestion = async (session: Session): Promise<GuidedQuestion> =>
  (await neededQuestion(session)) ?? askMenu(session);
