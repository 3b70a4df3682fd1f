import {
  checkWorkflow,
  childLists,
  describeNode,
  describeTrigger,
  findNode,
  inputAt,
  sameData,
  toExpression,
  TRIGGER_ID,
  walkNodes,
} from "@heddle/language";
import { rankTexts } from "@heddle/language/search/text-index";
import { askAboutName, lookUpNames, withNames } from "../build/names.ts";
import { isBlank } from "../conversation/environment.ts";
import { askInput, fieldChoice } from "./ask-input.ts";
import { fieldsAt, slotAt } from "./slot.ts";
import { mentions } from "./wording.ts";
import { suggestedConditions } from "./conditions.ts";
import { listsInScope } from "./loops.ts";
import { namedOptions } from "./named-options.ts";
import { callAt, edit } from "./draft.ts";
import { askRepeat } from "./schedule.ts";
import { askStep, askTrigger } from "./start.ts";
import { again, type GuidedChoice, type GuidedQuestion, MAX_CHOICES, type Session, type Target } from "./state.ts";

/** The first input that the checker finds empty or wrong. One that decides the others' shape comes before them. */
function faultyInput(session: Session): (Target & { problem?: string; isUnknown: boolean }) | undefined {
  const errors = checkWorkflow(session.guided.draft, session.catalog).filter(
    ({ severity, nodeId, input }) => severity === "error" && nodeId && input,
  );
  const isDecisive = ({ nodeId, input }: (typeof errors)[number]): boolean =>
    callAt(session, nodeId!)?.entry.variants?.by === input;
  const error = errors.find(isDecisive) ?? errors.find(({ nodeId }) => callAt(session, nodeId!));
  if (!error) return undefined;
  const problem = error.code === "missing-input" ? undefined : error.message;
  return { nodeId: error.nodeId!, path: error.input!.split("."), problem, isUnknown: error.code === "unknown-input" };
}

export function askNode({ guided, catalog }: Session, words: string): GuidedQuestion {
  const nodes = [
    { nodeId: TRIGGER_ID, label: describeTrigger(guided.draft.trigger, catalog) },
    ...Array.from(walkNodes(guided.draft.steps), (node) => ({ nodeId: node.id, label: describeNode(node, catalog) })),
  ];
  const choices = rankTexts(nodes, words, ({ label }) => ({ title: label })).slice(0, MAX_CHOICES + 3);
  return {
    text: "Which part?",
    hint: "Or search the steps",
    choices: choices.map(({ nodeId, label }) => ({ label, action: { do: "node", nodeId } })),
    typed: { do: "pickNode" },
  };
}

/** The optional inputs of a step or of the trigger that are still empty. */
function emptyInputs(session: Session, nodeId: string): GuidedChoice[] {
  const { draft } = session.guided;
  const node = findNode(draft, nodeId);
  const input = node?.kind === "step" ? node.input : nodeId === TRIGGER_ID ? draft.trigger?.input : undefined;
  const target = { nodeId, path: [] };
  const fields = fieldsAt(session, target).filter(
    ({ key, schema }) => input && !inputAt(input, key) && !schema["x-advanced"],
  );
  return fields.map((field) => fieldChoice(target, field));
}

/** The empty inputs of a step that the request names, by a value or by their title. */
async function namedInputs(session: Session, nodeId: string): Promise<GuidedChoice[]> {
  const offers = emptyInputs(session, nodeId).map(async (field): Promise<GuidedChoice[]> => {
    const values = field.action.do === "askInput" ? await namedOptions(session, field.action.target) : [];
    if (values.length > 0) return values;
    return mentions(session.guided.wish, field.label) ? [{ ...field, label: `Set “${field.label}”` }] : [];
  });
  return (await Promise.all(offers)).flat();
}

export async function askMenu(session: Session): Promise<GuidedQuestion> {
  const { guided, catalog } = session;
  const { draft, base, current } = guided;
  const node = findNode(draft, current ?? "");
  const subject = node ? `“${describeNode(node, catalog)}”` : "the trigger";
  const isChanged = !sameData(draft, base);
  const suggested =
    isChanged && node ? [...(await namedInputs(session, node.id)), ...suggestedConditions(session)] : [];
  const offers: (GuidedChoice | false)[] = [
    isChanged && {
      label: "That's all",
      detail: "Check it, rehearse it and show the proposal.",
      action: { do: "propose" },
    },
    ...suggested,
    { label: "Add a step", detail: current === null ? "At the end." : `After ${subject}.`, action: { do: "findStep" } },
    node?.kind === "step" && {
      label: "Add a condition",
      detail: "Only do it when something is true.",
      action: { do: "findCondition" },
    },
    listsInScope(session, "").length > 0 && { label: "Repeat for each item of a list", action: { do: "findList" } },
    current !== null &&
      callAt(session, current) !== undefined && {
        label: "Set another field",
        detail: `Of ${subject}.`,
        action: { do: "findInput", target: { nodeId: current, path: [] } },
      },
    current === TRIGGER_ID && { label: "Start it another way", action: { do: "findTrigger" } },
    node !== undefined && { label: "Remove this step", detail: subject, action: { do: "remove" } },
    { label: current === null ? "Change a step" : "Change another step", action: { do: "pickNode" } },
    !isChanged && { label: "Explain what it does", action: { do: "explain" } },
  ];
  const unchanged = node || current === TRIGGER_ID ? `What should happen to ${subject}?` : "What would you like to do?";
  const reminder = suggested.length > 0 ? " Part of your request may not be in the workflow yet." : "";
  return {
    text: isChanged ? `Anything else?${reminder}` : unchanged,
    hint: "Or search for a step to add",
    choices: offers.filter((offer) => offer !== false),
    typed: { do: "findStep" },
  };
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

/** Whatever the draft lacks decides what is asked next. */
export async function nextQuestion(session: Session): Promise<GuidedQuestion> {
  const { guided } = session;
  const { trigger, steps } = guided.draft;
  if (!trigger) return askTrigger(session, guided.request);
  if (trigger.name === "schedule" && !["cron", "every", "at"].some((key) => inputAt(trigger.input, key)))
    return askRepeat(guided.request);
  const faulty = faultyInput(session);
  if (faulty) {
    const { problem, isUnknown, ...target } = faulty;
    if (isUnknown) {
      const choices: GuidedChoice[] = [{ label: "Leave it out", action: { do: "unset", target } }];
      return { text: `${problem}\nShall I leave it out?`, choices, typed: { do: "menu" } };
    }
    const { schema, isList } = slotAt(session, target);
    if (problem === undefined && !isList && schema.required?.length) {
      // The checker then names the fields that the object needs, one by one.
      edit(guided, { op: "update", id: target.nodeId, input: target.path, value: toExpression({}) });
      return nextQuestion(session);
    }
    const question = await askInput(session, target);
    return problem === undefined ? question : again(problem, question);
  }
  const settings = guided.isNarrowed ? [] : emptyInputs(session, TRIGGER_ID);
  guided.isNarrowed = true;
  if (settings.length > 0) {
    const choices: GuidedChoice[] = [
      { label: "Every time", action: { do: "goOn" } },
      ...settings.map((choice) => ({ ...choice, label: `Narrow it by “${choice.label}”` })),
    ];
    return {
      text: "Should it start every time?",
      choices,
      typed: { do: "findInput", target: { nodeId: TRIGGER_ID, path: [] } },
    };
  }
  const current = findNode(guided.draft, guided.current ?? "");
  const isEmptyBlock = current !== undefined && childLists(current)[0]?.nodes.length === 0;
  if ((steps.length === 0 && isBlank(guided.base)) || isEmptyBlock) return askStep(session, guided.wish);
  return (await askOpenName(session)) ?? askMenu(session);
}
