import { findNode, TRIGGER_ID, walkNodes } from "@heddle/language";
import { nameInWords } from "@heddle/language/views/words";
import { type Claim, claimsOf } from "./claims.ts";
import { dataAt, itemsOf, optionsOf } from "./data.ts";
import { callAt } from "./draft.ts";
import type { Session } from "./state.ts";
import { type Clause, keysOf, readText, sharesMeaning, withVerbs, type Word } from "./wording.ts";

const MAX_RANKED_LENGTH = 300;
const MAX_RANKED_CLAUSES = 6;

/** Adjacent words that nothing in the draft stands for. `tail` runs on to the end of their clause. */
type Phrase = { text: string; tail: string; clause: number; words: Word[] };

type Reading = {
  phrases: Phrase[];
  words: Word[];
  clauses: Clause[];
  /** By node: the clause that is most like it, and the words that may yet be about it, those of that clause first. */
  nodes: Map<string, { clause: number; open: Phrase[] }>;
};

/** What people call the kind of thing that an address is. */
const inWords = ({ kind, key, text }: Word): string =>
  kind !== "address" ? text : key.startsWith("#") ? "channel" : key.startsWith("http") ? "http" : "email";

/** The words that could be a value to test for. A description or a message that holds one does not meet it. */
function optionKeys(session: Session, claims: Claim[]): Set<string> {
  const last = [...walkNodes(session.guided.draft.steps)].at(-1)?.id ?? null;
  const data = [...dataAt(session, null), ...dataAt(session, last)];
  const variants = claims.flatMap(({ nodeId }) => Object.keys(callAt(session, nodeId)?.entry.variants?.cases ?? {}));
  return new Set(
    [...new Set([...[...data, ...data.flatMap(itemsOf)].flatMap(optionsOf), ...variants])]
      .map(withVerbs)
      .flatMap(keysOf),
  );
}

function likestClause({ nodeId, title, description, values }: Claim, words: Word[], clauses: Clause[]): number {
  const [given, described] = [new Set(values.flatMap(keysOf)), new Set(keysOf(description))];
  const fit = (word: Word): number =>
    given.has(word.key) ? 3 : sharesMeaning(inWords(word), title) ? 2 : Number(described.has(word.key));
  const scores = clauses.map(({ opensWithWhen }, clause) => {
    const score = words.reduce((sum, word) => sum + (word.clause === clause ? fit(word) : 0), 0);
    return score > 0 && opensWithWhen && nodeId === TRIGGER_ID ? score + 3 : score;
  });
  return Math.max(...scores) > 0 ? scores.indexOf(Math.max(...scores)) : -1;
}

/** Takes from `left` the words that a node answers for. `reach` has its own clause first. Returns those that only its messages hold. */
function settle(claim: Claim, reach: Word[], own: number, left: Set<Word>, options: Set<string>): Word[] {
  const meet = (fits: (word: Word) => boolean, most = Infinity): void => {
    for (const word of reach.filter((each) => left.has(each) && fits(each)).slice(0, most)) left.delete(word);
  };
  const isLoose = ({ kind, key }: Word): boolean => kind === "plain" && !options.has(key);
  for (const key of claim.values.flatMap(keysOf)) {
    meet((word) => word.key === key, 1);
    meet((word) => word.key === key && (isLoose(word) || word.kind === "calendar" || word.kind === "me"));
  }
  const isTrigger = claim.nodeId === TRIGGER_ID;
  const isLike = (word: Word, name: string): boolean =>
    word.kind === "plain" && (!isTrigger || word.clause === own) && sharesMeaning(word.text, name);
  for (const name of claim.title.split(" ")) {
    // "When a new case is opened" says it twice, and "… create a task" is not about the trigger.
    if (isTrigger && name.endsWith("ed")) meet((word) => isLike(word, name) && /^new$|(ed|s)$/i.test(word.text));
    else meet((word) => isLike(word, name), 1);
  }
  const [described, fields] = [new Set(keysOf(claim.description)), new Set(claim.fields.flatMap(keysOf))];
  const acts = reach.filter((word) => word.clause === own && word.kind === "plain" && described.has(word.key));
  meet((word) => isLoose(word) && (fields.has(word.key) || acts.includes(word)));
  // "Summarize it, and post the summary": a later word for the same thing is its result, unless it opens another act.
  const opensClause = (word: Word): boolean => !reach.some(({ clause, at }) => clause === word.clause && at < word.at);
  if (claim.isResultUsed)
    meet(
      (word) =>
        isLoose(word) &&
        !opensClause(word) &&
        acts.some((act) => act.at < word.at && sharesMeaning(act.text, word.text)),
    );
  const written = new Set(claim.messages.flatMap(keysOf));
  const content = [...claim.messages, ...claim.values].join("\n").toLowerCase();
  meet(({ kind, key }) => (kind === "quote" || key.startsWith("http")) && content.includes(key));
  // A message that names someone does not reach them.
  const isName = ({ text, at }: Word): boolean => at > 0 && /^\p{Lu}\p{Ll}/u.test(text);
  const onlyWritten = reach.filter((word) => left.has(word) && isLoose(word) && written.has(word.key) && !isName(word));
  meet((word) => onlyWritten.includes(word));
  return onlyWritten;
}

function phrasesOf(request: string, words: Word[], clauses: Clause[], left: Set<Word>): Phrase[] {
  const runs: Word[][] = [];
  words.forEach((word, at) => {
    const before = words[at - 1];
    if (!left.has(word)) return;
    if (before && left.has(before) && before.clause === word.clause) runs.at(-1)!.push(word);
    else runs.push([word]);
  });
  return runs.map((run) => {
    const [first, last] = [run[0]!, run.at(-1)!];
    const tail = request.slice(first.at, clauses[first.clause]!.end).trim();
    return { text: request.slice(first.at, last.at + last.text.length), tail, clause: first.clause, words: run };
  });
}

function compare(session: Session): Reading {
  const { request, settled, draft } = session.guided;
  const { words, clauses } = readText(request);
  const left = new Set(words.filter(({ at }) => !settled.includes(at)));
  const claims = claimsOf(session);
  const options = optionKeys(session, claims);
  let when = -1;
  const claimed = claims.map((claim) => {
    const own = likestClause(claim, [...left], clauses);
    if (claim.nodeId === TRIGGER_ID) when = own;
    // In "when a high priority case arrives open a ticket", what comes before "open" is not about the ticket.
    const naming = own === when ? claim.title.split(" ")[0]! : claim.title;
    const start = [...left].find((word) => word.clause === when && sharesMeaning(inWords(word), naming));
    const from = findNode(draft, claim.nodeId)?.kind === "step" ? (start?.at ?? (own === when ? 0 : Infinity)) : 0;
    const reach = words
      .filter(({ clause, at }) => clause !== when || at >= from)
      .toSorted((a, b) => Number(b.clause === own) - Number(a.clause === own));
    const written = settle(claim, reach, own, left, options);
    const { entry } = callAt(session, claim.nodeId) ?? {};
    const variant = claim.values.find((value) => Object.hasOwn(entry?.variants?.cases ?? {}, value));
    for (const word of variant ? words : []) if (namesVariant(word, variant!)) left.delete(word);
    return { nodeId: claim.nodeId, own, reach, written };
  });
  const written = claimed.flatMap((each) => each.written);
  const nodes = claimed.map(({ nodeId, own, reach }) => {
    const mine = reach.filter(
      (word) =>
        (left.has(word) || written.includes(word)) &&
        (nodeId !== TRIGGER_ID || word.clause === own || word.at > (settled.at(-1) ?? Infinity)),
    );
    const open = phrasesOf(request, words, clauses, new Set(mine));
    return [
      nodeId,
      { clause: own, open: open.sort((a, b) => Number(b.clause === own) - Number(a.clause === own)) },
    ] as const;
  });
  return { phrases: phrasesOf(request, words, clauses, left), words, clauses, nodes: new Map(nodes) };
}

/** "Opportunity" is also a deal, or an opp. */
export const namesVariant = ({ kind, text, key }: Word, variant: string): boolean =>
  kind === "plain" &&
  (sharesMeaning(text, nameInWords(variant).split(" ").at(-1)!) ||
    (key.length === 3 && variant.toLowerCase().startsWith(key)));

const readings = new WeakMap<Session, { inputs: unknown[]; reading: Reading }>();

/** Holds the draft against the request, word by word. */
export function read(session: Session): Reading {
  const { draft, request, settled, meanings, current } = session.guided;
  const inputs = [draft, request, settled, meanings, current];
  const known = readings.get(session);
  if (known?.inputs.every((input, at) => input === inputs[at])) return known.reading;
  const reading = compare(session);
  readings.set(session, { inputs, reading });
  return reading;
}

/** Choices are ranked for the start of a long request. The rest has its turn as that is met. */
export const textOf = (phrases: Phrase[]): string =>
  phrases
    .map(({ text }) => text)
    .join(", ")
    .slice(0, MAX_RANKED_LENGTH);

/** The first few clauses that are not met yet. */
export const unmetClauses = (session: Session): Phrase[][] =>
  [...Map.groupBy(read(session).phrases, ({ clause }) => clause).values()].slice(0, MAX_RANKED_CLAUSES);

export const rest = (session: Session): string => textOf(read(session).phrases);

export const phrasesFor = (session: Session, nodeId: string): Phrase[] => read(session).nodes.get(nodeId)?.open ?? [];

/** More of the request. It may overrule what is already met, so that is no longer looked for. */
export function hear(session: Session, text: string): void {
  const { guided } = session;
  const { phrases, words } = read(session);
  const unmet = new Set(phrases.flatMap((phrase) => phrase.words));
  guided.settled = words.filter((word) => !unmet.has(word)).map(({ at }) => at);
  guided.request += `${guided.request && "\n"}${text}`;
}

/** The request without the words that are no longer looked for. */
export function unsettled({ guided: { request, settled } }: Session): string {
  return readText(request).words.reduce(
    (text, { at, text: word }) =>
      settled.includes(at) ? text.slice(0, at) + " ".repeat(word.length) + text.slice(at + word.length) : text,
    request,
  );
}
