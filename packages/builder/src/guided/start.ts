import {
  findApp,
  findTrigger,
  newNodeId,
  type Node,
  toExpression,
  TRIGGER_ID,
  findStep,
  freshName,
  namesIn,
  schemasFor,
} from "@heddle/language";
import { positionOf } from "@heddle/language/edits/positions";
import { indexTexts } from "@heddle/language/search/text-index";
import { searchTerms, splitWords } from "@heddle/language/search/words";
import { findEntries, generalTriggers, stepNames } from "../discover/relevant.ts";
import type { Entry } from "../discover/render-catalog.ts";
import { oneLine } from "../discover/render-schema.ts";
import { SCHEDULE_WORDS } from "./schedule.ts";
import { member } from "./data.ts";
import { append, edit } from "./draft.ts";
import { account, accountForTrigger } from "./wording.ts";
import { type GuidedChoice, type GuidedQuestion, MAX_CHOICES, type Session } from "./state.ts";

const OPENING_WORDS = 4;
const MIN_SHARED_TERMS = 3;

function entryChoice({ catalog }: Session, entry: Entry, kind: "trigger" | "step"): GuidedChoice {
  const app = findApp(catalog, entry.name);
  const isCore = !entry.name.includes(".");
  const unconnected = app?.needsConnection && app.connections?.length === 0 ? "Not connected yet. " : "";
  return {
    label: isCore || !app ? entry.title : `${app.title}: ${entry.title}`,
    detail: unconnected + oneLine(entry.description, 140),
    app: isCore ? entry.name : app?.name,
    action: { do: kind, name: entry.name },
  };
}

async function templateChoices({ tools }: Session, words: string): Promise<GuidedChoice[]> {
  const terms = new Set(searchTerms(words).filter((term) => !term.startsWith("~")));
  return indexTexts(await tools.templates(), ({ name, description }) => ({ title: name, text: description }))
    .search(words)
    .map(({ item }) => item)
    .filter(
      ({ name, description }) =>
        searchTerms(`${name} ${description}`).filter((term) => terms.has(term)).length >=
        Math.min(MIN_SHARED_TERMS, terms.size),
    )
    .slice(0, 2)
    .map(({ id, name, description }) => ({
      label: `Template: ${name}`,
      detail: description,
      action: { do: "template", id },
    }));
}

export async function askTrigger(session: Session, words: string): Promise<GuidedQuestion> {
  const { catalog, guided } = session;
  // What starts a chore is usually said first, so the opening has its own say.
  const [clause = ""] = words.split(/[,;.\n]/);
  const opening = splitWords(clause).slice(0, OPENING_WORDS).join(" ");
  const found = [opening, words].flatMap((query) =>
    query.trim() ? findEntries(catalog, query, { kind: "trigger", limit: 2 }) : [],
  );
  const entries = new Set([...found, ...generalTriggers(catalog)]);
  const templates = guided.draft.steps.length === 0 ? await templateChoices(session, words) : [];
  return {
    text: "What should start it?",
    hint: "Or search for another trigger",
    choices: [...[...entries].map((entry) => entryChoice(session, entry, "trigger")), ...templates],
    typed: { do: "findTrigger" },
  };
}

export function setTrigger({ guided, catalog, person }: Session, name: string): void {
  const entry = findTrigger(catalog, name);
  const input = entry?.input.properties?.timeZone ? { timeZone: person.timeZone } : {};
  edit(guided, { op: "update", workflow: { trigger: { name, input: toExpression(input) } } });
  const variants = Object.keys(entry?.variants?.cases ?? {}).join(" ");
  const times = entry?.delivery === "schedule" ? SCHEDULE_WORDS : "";
  accountForTrigger(
    guided,
    `${entry?.title} ${findApp(catalog, name)?.title}`,
    `${entry?.description} ${variants} ${times}`,
  );
  guided.isNarrowed = !name.includes(".");
  guided.current = guided.draft.steps.length === 0 ? null : TRIGGER_ID;
}

export function stepChoices(session: Session, words: string, limit: number): GuidedChoice[] {
  const near = stepNames(session.guided.base);
  const entries =
    searchTerms(words).length === 0 ? [] : findEntries(session.catalog, words, { kind: "step", limit, near });
  return entries.map((entry) => entryChoice(session, entry, "step"));
}

export function askStep(session: Session, words: string): GuidedQuestion {
  const choices = stepChoices(session, words, MAX_CHOICES - 1);
  const lead = session.guided.draft.steps.length === 0 ? "What should it do?" : "What should it do next?";
  return {
    text: choices.length > 0 ? lead : `${lead} Type a few words, such as “send an email”.`,
    hint: "Search for a step",
    choices,
    typed: { do: "findStep" },
  };
}

/** What follows an approval must not run unapproved, so it goes inside a branch. */
function gateOnApproval({ guided }: Session, approval: Node & { name?: string }): void {
  const { siblings, index } = positionOf(guided.draft, approval.id);
  const later = siblings.slice(index + 1).map(({ id }) => id);
  const condition = member({ kind: "name", name: approval.name ?? "" }, "approved", false);
  const block: Node = { id: newNodeId(), kind: "if", branches: [{ condition, body: [] }], otherwise: [] };
  if (later.length > 0) edit(guided, { op: "wrap", ids: later, block });
  else append(guided, block);
}

/** It goes after the node in hand, unless it is to feed a step that is already there. */
export function addStep(session: Session, name: string, before?: string): void {
  const { guided, catalog } = session;
  const entry = findStep(catalog, name);
  if (!entry) return;
  const hasResult = schemasFor(catalog, entry, {}).output.type !== "null";
  const taken = new Set([...namesIn(guided.draft), ...catalog.apps.map((app) => app.name)]);
  const resultName = freshName(
    name === "approval.request" ? "decision" : `${name.slice(name.indexOf(".") + 1)} result`,
    taken,
  );
  const node: Node = {
    id: newNodeId(),
    kind: "step",
    ...(hasResult && { name: resultName }),
    step: name,
    input: toExpression({}),
  };
  if (before === undefined) append(guided, node);
  else edit(guided, { op: "insert", at: { before }, nodes: [node] });
  // Only the verb and the app: in "post its message", the noun may also name the data.
  account(guided, `${entry.title.split(" ")[0]} ${findApp(catalog, name)?.title}`);
  if (name === "approval.request") gateOnApproval(session, node);
}
