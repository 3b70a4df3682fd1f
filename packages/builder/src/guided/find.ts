import { constantValue, findApp, findStep, firstOfEach, inputAt, TRIGGER_ID } from "@heddle/language";
import { indexTexts } from "@heddle/language/search/text-index";
import { searchTerms } from "@heddle/language/search/words";
import { choiceInWords } from "@heddle/language/views/words";
import { findEntries, generalTriggers, stepNames } from "../discover/relevant.ts";
import type { Entry } from "../discover/render-catalog.ts";
import { oneLine } from "../discover/render-schema.ts";
import { spansIn } from "./amounts.ts";
import { speaksOfTime } from "./schedule.ts";
import { isPost } from "./slot.ts";
import { type GuidedChoice, type GuidedQuestion, MAX_CHOICES, type Session } from "./state.ts";
import { namesVariant, read, rest, textOf, unmetClauses, unsettled } from "./unmet.ts";
import { mentions, overlap, prose, readText, sharesMeaning, wordsIn } from "./wording.ts";

const MIN_SHARED_TERMS = 3;
/** With no comma after it, the trigger's clause runs on into the first step's. */
const OPENING_WORDS = 6;
const EXAMPLE = "when a lead is created, post its name in Slack";
const MAX_FOUND_TRIGGERS = 3;

type Kind = "trigger" | "step";
export type Found = { entry: Entry; variant?: string };

function variantIn(entry: Entry, words: string): string | undefined {
  const cases = Object.keys(entry.variants?.cases ?? {});
  const [first] = wordsIn(words).flatMap((word) =>
    // "Employee" and "person" are seldom meant as a system's own users.
    cases.filter((name) => namesVariant(word, name) && (name !== "User" || mentions(word.text, name))),
  );
  return first;
}

/** Whether some words hold a value of the kind that an entry needs: a web address, or a time span. */
function suppliesInput({ input }: Entry, words: string): boolean {
  const formats = (input.required ?? []).map((key) => input.properties?.[key]?.format);
  return (
    (formats.includes("uri") && /https?:/.test(words)) || (formats.includes("time-span") && spansIn(words).length > 0)
  );
}

/** Whether some words hold someone whom an entry could be addressed to. */
function takesAddressee({ input }: Entry, words: string): boolean {
  const needed = (input.required ?? []).map((key) => input.properties?.[key] ?? {});
  const isPerson = /\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+/u.test(prose(words));
  return needed.some(
    (schema) =>
      (isPerson && schema["x-ref"]?.endsWith(".user")) || (/\w@\w/.test(words) && schema.items?.format === "email"),
  );
}

/** There are many ways to say "tell". Naming a channel, and nothing that its system could do there, means a message. */
function isImpliedMessage(session: Session, entry: Entry, words: string): boolean {
  const app = findApp(session.catalog, entry.name);
  const namesPlace = (text: string): boolean => mentions(text, "channel");
  if (!app || !isPost(entry) || !namesPlace(words)) return false;
  // A light verb, as in "make a channel", is only in the whole clause.
  const said = [
    words,
    ...read(session)
      .clauses.map(({ text }) => prose(text))
      .filter(namesPlace),
  ].join(" ");
  return !app.steps.some(({ title }) => sharesMeaning(said, title.split(" ")[0]!));
}

/** Catalog search, in which naming a system, an object or a value counts for more than a common verb. */
export function search(session: Session, words: string, kind: Kind): Found[] {
  const { catalog, guided } = session;
  const unquoted = wordsIn(words, "quote").reduce((text, quote) => text.replace(quote.text, ""), words);
  // In "a new lead", "new" says that it was created.
  const query = kind === "trigger" ? unquoted.replace(/\bnew\b/gi, "created") : unquoted;
  if (wordsIn(query).length === 0) return [];
  const plain = prose(words);
  const starter = kind === "step" ? guided.draft.trigger : null;
  const subject = (entry: Entry): string | undefined => {
    const given = starter && entry.variants && constantValue(inputAt(starter.input, entry.variants.by));
    const takesIt = entry.input.required?.includes("id") && Object.hasOwn(entry.variants?.cases ?? {}, String(given));
    return takesIt ? String(given) : undefined;
  };
  return findEntries(catalog, query, { kind, limit: 16, near: kind === "step" ? stepNames(guided.base) : [] })
    .map((entry, rank) => {
      const app = entry.name.includes(".") ? findApp(catalog, entry.name) : undefined;
      const variant = variantIn(entry, plain);
      const bonuses = [
        variant ? 0.7 : 0,
        app && mentions(plain, app.title) ? 0.6 : 0,
        app && app === findApp(catalog, starter?.name ?? "") && sharesMeaning(plain, entry.title) ? 0.5 : 0,
        suppliesInput(entry, words) || takesAddressee(entry, words) ? 0.8 : 0,
        isImpliedMessage(session, entry, plain) ? 1 : 0,
      ];
      return {
        entry,
        variant: variant ?? subject(entry),
        score: bonuses.reduce((sum, each) => sum + each, 2 / (2 + rank)),
      };
    })
    .sort((a, b) => b.score - a.score);
}

export function entryChoice({ catalog }: Session, { entry, variant }: Found, kind: Kind, typed?: string): GuidedChoice {
  const app = findApp(catalog, entry.name);
  const isCore = !entry.name.includes(".");
  const unconnected = app?.needsConnection && app.connections?.length === 0 ? "Not connected yet. " : "";
  return {
    label:
      (isCore || !app ? entry.title : `${app.title}: ${entry.title}`) + (variant ? ` (${choiceInWords(variant)})` : ""),
    detail: unconnected + oneLine(entry.description, 140),
    app: isCore ? entry.name : app?.name,
    action: { do: kind, name: entry.name, variant, search: typed },
  };
}

const noneOfThese = (kind: Kind, words: string): GuidedChoice => ({
  label: "None of these",
  action: { do: "missing", kind, words },
});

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

export async function askTrigger(session: Session, typed?: string): Promise<GuidedQuestion> {
  const words = typed ?? unsettled(session);
  const clauses = readText(words).clauses.filter(({ text }) => wordsIn(text).length > 0);
  // What starts a chore follows a word such as "when", or else is said first.
  const when = clauses.find(({ opensWithWhen }) => opensWithWhen) ?? clauses[0];
  const opening = when?.opensWithWhen ? when.text.trim().split(/\s+/).slice(0, OPENING_WORDS).join(" ") : "";
  const general = generalTriggers(session.catalog).map((entry): Found => ({ entry }));
  const timed = clauses.find(({ text, opensWithWhen }) => !opensWithWhen && speaksOfTime(session, prose(text)));
  const isTimed = timed !== undefined && (timed === clauses[0] || !when?.opensWithWhen);
  const found = [
    ...general.filter(({ entry }) => isTimed && entry.name === "schedule"),
    ...general.filter(({ entry }) => overlap(entry.title.replace(/^Run /, ""), prose(words)) > 0),
    ...search(session, opening, "trigger").slice(0, 1),
    ...search(session, when?.text ?? "", "trigger").slice(0, MAX_FOUND_TRIGGERS),
    ...search(session, words, "trigger").slice(0, 1),
  ];
  const distinct = firstOfEach([...found, ...general], ({ entry }) => entry);
  const templates = session.guided.draft.steps.length === 0 && when ? await templateChoices(session, words) : [];
  const miss = typed
    ? `No trigger matches “${oneLine(typed, 80)}”. `
    : `A workflow is a trigger and some steps, as in “${EXAMPLE}”. `;
  const kept = found.length > 0 || wordsIn(words).length > 2 ? typed : undefined;
  return {
    text: `${found.length === 0 ? miss : ""}What should start it?`,
    hint: "Or search for another trigger",
    choices: [
      ...distinct.map((each) => entryChoice(session, each, "trigger", kept)),
      ...templates,
      ...(when ? [noneOfThese("trigger", when.text)] : []),
    ],
    typed: { do: "findTrigger" },
  };
}

/** Whether some words name what a step does, and not just something that its description speaks of. */
function namesStep(session: Session, words: string, verbs: string, { entry }: Found): boolean {
  const { catalog } = session;
  const [verb = "", ...object] = entry.title.split(" ");
  const isAddressed = wordsIn(words, "address").length > 0 && findStep(catalog, entry.name)?.effect !== "read";
  const abbreviations = words.match(/\b\p{Lu}{2,3}\b/gu) ?? [];
  return (
    isAddressed ||
    isImpliedMessage(session, entry, prose(words)) ||
    suppliesInput(entry, words) ||
    sharesMeaning(verbs, verb) ||
    overlap(`${object.join(" ")} ${findApp(catalog, entry.name)?.title.toLowerCase()}`, prose(words)) > 0 ||
    abbreviations.some((letters) => entry.description.includes(`(${letters})`))
  );
}

/** For each clause that is not met yet, in the order in which they were said: its words, and the steps that they name. */
export function stepsByClause(session: Session): { words: string; isUntouched: boolean; found: Found[] }[] {
  const { words: all, nodes } = read(session);
  return unmetClauses(session).map((phrases) => {
    const { clause } = phrases[0]!;
    const words = textOf(phrases).replaceAll(", ", " ");
    const isUntouched = all.filter((word) => word.clause === clause).length === phrases[0]!.words.length;
    const [first] = phrases[0]!.words;
    const act =
      first === all.find((word) => word.clause === clause) &&
      first!.kind === "plain" &&
      clause !== nodes.get(TRIGGER_ID)?.clause
        ? first!.text
        : "";
    // A verb that is left over by itself is most often another word for a step that is there.
    const verbs = isUntouched
      ? prose(words)
      : phrases.flatMap((each) => (each.words.length > 1 ? each.words[0]!.text : [])).join(" ");
    return {
      words,
      isUntouched,
      found: search(session, words, "step").filter(
        (each) => namesStep(session, words, verbs, each) || overlap(each.entry.description, act) > 0,
      ),
    };
  });
}

export function askStep(session: Session, typed?: string): GuidedQuestion {
  const words = typed ?? rest(session);
  const clauses = typed === undefined ? stepsByClause(session) : [];
  const named = clauses.map(({ found }) => found).filter((found) => found.length > 0);
  const { trigger } = session.guided.draft;
  // Whatever it is called, a chore often changes the very record that started it.
  const ownRecord = search(session, `update ${trigger?.name ?? ""}`, "step")
    .filter(({ variant }) => variant && !typed)
    .slice(0, 1);
  const found = [
    ...named.flatMap((steps, at) => steps.slice(0, at === 0 ? 3 : 2)),
    ...ownRecord,
    ...search(session, words, "step"),
  ];
  const distinct = firstOfEach(found, ({ entry }) => entry).slice(0, MAX_CHOICES - 1);
  const lead = session.guided.draft.steps.length === 0 ? "What should it do?" : "What should it do next?";
  const isGuess = typed === undefined && named.flat().length === 0;
  const miss = typed ? `No step matches “${oneLine(typed, 80)}”. ` : "";
  return {
    text:
      distinct.length > 0
        ? isGuess
          ? `No step is named for “${oneLine(words, 80)}”. These are the nearest. ${lead}`
          : lead
        : `${miss}${lead} Type a few words, such as “send an email”.`,
    hint: "Search for a step",
    choices: [
      ...distinct.map((each) => entryChoice(session, each, "step", typed)),
      ...(words
        ? [
            {
              ...noneOfThese("step", clauses.find(({ found }) => found.length > 0)?.words ?? words),
              ...(distinct.length === 0 && { label: "It is not here" }),
            },
          ]
        : []),
    ],
    typed: { do: "findStep" },
  };
}

/** Says plainly that it cannot be built, and keeps it for admins. */
export function askAfterMissing({ guided, gaps }: Session, kind: Kind, words: string): GuidedQuestion {
  const wanted = oneLine(words.trim(), 120);
  gaps.push(wanted);
  const again = kind === "step" ? "findStep" : "findTrigger";
  const other =
    kind === "step"
      ? "An admin can add another system's steps in Settings, under Connections, from its MCP server or OpenAPI document."
      : "A system that is not listed can start a workflow through a webhook, or be checked on a schedule.";
  const canGoOn = kind === "step" && guided.draft.steps.length > 0;
  return {
    text: `I have no ${kind} for “${wanted}”, so I cannot build that. Admins can see that it was asked for.\n${other}`,
    hint: "Or search with other words",
    choices: [
      { label: "Stop here", action: { do: "stop" } },
      ...(canGoOn ? [{ label: "Go on without it", action: { do: "menu" as const } }] : []),
    ],
    typed: { do: again },
  };
}
