import {
  childLists,
  describeCondition,
  describeNode,
  describeTrigger,
  expressionsOf,
  findNode,
  findStep,
  type Node,
  sameData,
  TRIGGER_ID,
  walkNodes,
} from "@heddle/language";
import { rankTexts } from "@heddle/language/search/text-index";
import { listInWords } from "@heddle/language/views/words";
import { oneLine } from "../discover/render-schema.ts";
import { partsOf } from "./branches.ts";
import { callAt } from "./draft.ts";
import { listsInScope } from "./loops.ts";
import { type GuidedChoice, type GuidedQuestion, MAX_CHOICES, type Session } from "./state.ts";
import { openBranch, suggestions } from "./suggestions.ts";
import { read } from "./unmet.ts";
import { overlap } from "./wording.ts";

const MAX_QUOTED_PHRASES = 12;

/** The words of the request that nothing in the draft stands for, as a list in quotes. */
export function quoteUnmet(session: Session): string {
  const phrases = [
    ...new Set(read(session).phrases.map(({ text }) => `“${oneLine(text.replace(/["“”]/g, ""), 100)}”`)),
  ];
  const more = phrases.length - MAX_QUOTED_PHRASES;
  return listInWords(more > 0 ? [...phrases.slice(0, MAX_QUOTED_PHRASES), `${more} more`] : phrases);
}

export function onlyReads({ guided, catalog }: Session): boolean {
  return walkNodes(guided.draft.steps).every(
    (node) => node.kind !== "return" && (node.kind !== "step" || findStep(catalog, node.step)?.effect === "read"),
  );
}

/** The step of the open workflow that the request is most about, if it is about any. */
export function likeliestStep({ guided: { draft, request }, catalog }: Session): string | null {
  const steps = [...walkNodes(draft.steps)].filter((node) => node.kind === "step");
  const scores = steps.map((node) =>
    overlap(`${describeNode(node, catalog)} ${node.step} ${node.title ?? ""}`, request),
  );
  const best = Math.max(0, ...scores);
  return best > 0 ? steps[scores.indexOf(best)]!.id : null;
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

export const removal = (node: Node): GuidedChoice => ({
  label: childLists(node).length > 0 ? "Remove it, with all that is in it" : "Remove this step",
  action: { do: "remove" },
});

/** One for each test of a branch, so that the others stay as they are. */
export const replacements = (node: Node): GuidedChoice[] =>
  (node.kind === "if" ? expressionsOf(node).flatMap(partsOf) : []).map((part) => ({
    label: `Replace “${describeCondition(part)}”`,
    action: { do: "replaceCondition", nodeId: node.id, part },
  }));

function changesTo(session: Session, subject: string): (GuidedChoice | false)[] {
  const { draft, current } = session.guided;
  const node = findNode(draft, current ?? "");
  const branch = openBranch(session);
  const isTrigger = current === TRIGGER_ID;
  const isSchedule = isTrigger && draft.trigger?.name === "schedule";
  return [
    ...(node ? replacements(node) : []),
    isSchedule && { label: "Change when it runs", action: { do: "findRepeat" } },
    { label: "Add a step", detail: current === null ? "At the end." : `After ${subject}.`, action: { do: "findStep" } },
    node?.kind !== "if" && { label: "Add a condition", action: { do: "findCondition" } },
    branch !== undefined && { label: "Otherwise, do something else", action: { do: "otherwise", nodeId: branch } },
    listsInScope(session, "").length > 0 && {
      label: "Repeat for each item of a list",
      action: { do: "findList" },
    },
    current !== null &&
      callAt(session, current) !== undefined && {
        label: "Set or change a field",
        detail: `Of ${subject}.`,
        action: { do: "findInput", target: { nodeId: current, path: [] } },
      },
    isTrigger && { label: "Start it another way", action: { do: "findTrigger" } },
    node !== undefined && { ...removal(node), detail: subject },
    { label: current === null ? "Change a step" : "Change another step", action: { do: "pickNode" } },
  ];
}

export async function askMenu(session: Session): Promise<GuidedQuestion> {
  const { guided, catalog } = session;
  const { draft, base, current } = guided;
  const node = findNode(draft, current ?? "");
  const subject = node ? `“${describeNode(node, catalog)}”` : "the trigger";
  const isChanged = !sameData(draft, base);
  const unmet = quoteUnmet(session);
  const done: GuidedChoice = {
    label: "That's all",
    detail: unmet ? "Go on without those words." : "Check it, rehearse it and show the proposal.",
    action: { do: "propose" },
  };
  const isIdle = isChanged && onlyReads(session);
  const offers = [
    ...(await suggestions(session)),
    isChanged && !isIdle && done,
    ...changesTo(session, subject),
    isIdle && done,
    !isChanged && { label: "Explain what it does", action: { do: "explain" as const } },
  ];
  const changed = [
    unmet && `Nothing in the workflow stands for ${unmet} yet.`,
    isIdle && "So far it sends and changes nothing.",
    "Anything else?",
  ];
  const unchanged = node || current === TRIGGER_ID ? `What should happen to ${subject}?` : "What would you like to do?";
  return {
    text: isChanged ? changed.filter(Boolean).join(" ") : unchanged,
    hint: "Or say what to add or change",
    choices: offers.filter((offer) => offer !== false),
    typed: { do: "hear" },
  };
}
