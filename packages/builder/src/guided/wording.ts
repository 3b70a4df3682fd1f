import { searchTerms, splitWords, stemOf } from "@heddle/language/search/words";
import { readNumber } from "./amounts.ts";

/** A word that may stand for a part of the chore. Only a `plain` one can be met by a word like it. */
export type Word = {
  text: string;
  at: number;
  clause: number;
  key: string;
  kind: "plain" | "quote" | "address" | "number" | "calendar" | "logic" | "me";
};

export const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

const MAX_REMEMBERED_TEXTS = 2000;

const list = (words: string): Set<string> => new Set(words.split(/\s+/));

/** They carry a sentence along, or go with a number that is looked for anyway. */
const LIGHT = list(`above actually after again also always am anybody anyone ask asking automatically away became
  become becomes before being below bigger both came come comes could did goes get gets got greater had he her here him his hits
  how immediately instead just know larger least less let like longer make marked more most moved moves much need needs
  now o'clock ok okay once one ones out over right said say saying says she shorter smaller somebody someone something sure
  than thanks under up via where whether while`);
const OPENERS = list("when whenever if after once");
const JOINERS = list("and then but unless except otherwise");
const NEGATIONS = list("not no none never unless except excluding without ignore skip");
const CALENDAR = list(
  "daily hourly weekly monthly weekday weekend workday today tomorrow noon midnight morning afternoon evening night",
);

/** States are often named by a participle that no stemmer ties to its verb. */
const PRESENT_TENSE = new Map(
  Object.entries({
    won: "win",
    lost: "lose",
    paid: "pay",
    sold: "sell",
    held: "hold",
    frozen: "freeze",
    withdrawn: "withdraw",
    broken: "break",
    stolen: "steal",
  }),
);

const TOKEN =
  /"[^"\n]+"|“[^”\n]+”|https?:\/\/\S*[^\s.,;)]|[\w.%+-]+@[\w-]+(?:\.[\w-]+)+|#\p{L}[\p{L}\p{N}_-]*|[$€£]?\d(?:[\d,.:]*\d)?(?: ?(?:[ap]m|million|thousand)\b|\p{L}+)?|\p{L}[\p{L}\p{M}\p{N}]*(?:['’]\p{L}+)?|[,;:.!?+\n]|[-=]>|→/giu;

const stemsOf = (text: string): string[] => splitWords(text).map(stemOf);

function classify(text: string): Pick<Word, "kind" | "key"> | undefined {
  const lower = text.toLowerCase();
  if (/^["“]/.test(text)) return { kind: "quote", key: lower.slice(1, -1) };
  if (/^#|^https?:|@/.test(lower)) return { kind: "address", key: lower };
  if (/^[$€£\d]/.test(text)) return { kind: "number", key: String(readNumber(text) ?? lower) };
  if (NEGATIONS.has(lower) || /n['’]t$/.test(lower)) return { kind: "logic", key: "not" };
  if (lower === "or" || lower === "otherwise") return { kind: "logic", key: lower };
  if (lower === "me" || lower === "myself") return { kind: "me", key: "me" };
  const word = lower.replace(/['’](?!clock).*/, "");
  const single = word.replace(/s$/, "");
  const day = DAYS.find((name) => single.length >= 3 && name.toLowerCase().startsWith(single));
  if (day || CALENDAR.has(single)) return { kind: "calendar", key: day ?? single };
  // "IT" is a team, and "it" is not.
  if (/^\p{Lu}{2}$/u.test(text)) return { kind: "plain", key: word };
  return LIGHT.has(word) || /^\D\D?$/.test(word) || splitWords(word).length === 0
    ? undefined
    : { kind: "plain", key: stemOf(word) };
}

export type Clause = { text: string; end: number; opensWithWhen: boolean };

/** Splits a text at its punctuation and conjunctions. It finds words, and reads no grammar. */
export function readText(text: string): { words: Word[]; clauses: Clause[] } {
  const words: Word[] = [];
  const starts = [{ at: 0, opensWithWhen: false }];
  for (const { 0: token, index: at } of text.matchAll(TOKEN)) {
    const lower = token.toLowerCase();
    const isMark = !/[\p{L}\p{N}]/u.test(token);
    if (isMark || OPENERS.has(lower) || JOINERS.has(lower)) starts.push({ at, opensWithWhen: OPENERS.has(lower) });
    const found = isMark ? undefined : classify(token);
    if (found) words.push({ text: token, at, clause: starts.length - 1, ...found });
  }
  const clauses = starts.map(({ at, opensWithWhen }, index) => {
    const end = starts[index + 1]?.at ?? text.length;
    return { text: text.slice(at, end), end, opensWithWhen };
  });
  return { words, clauses };
}

const remembered = new Map<string, Word[]>();

/** The same few texts are held against each of a workspace's fields and options, so they are read once. */
export function wordsIn(text: string, kind?: Word["kind"]): Word[] {
  if (remembered.size >= MAX_REMEMBERED_TEXTS) remembered.clear();
  if (!remembered.has(text)) remembered.set(text, readText(text).words);
  return remembered.get(text)!.filter((word) => kind === undefined || word.kind === kind);
}

/** The keys of a name's words, however it is spelt: "#deal-desk", "StageName". */
export const keysOf = (text: string): string[] => [
  ...new Set([...wordsIn(text).map(({ key }) => key), ...stemsOf(text.replace(/\S+@\S+|https?:\S+/g, ""))]),
];

/** "Closed Lost" is what happens when we lose. */
export const withVerbs = (state: string): string =>
  [state, ...splitWords(state).flatMap((word) => PRESENT_TENSE.get(word) ?? [])].join(" ");

/** Quoted text is content, and an address's own letters say nothing. */
export const prose = (text: string): string =>
  wordsIn(text).reduce(
    (left, word) => (word.kind === "quote" || word.kind === "address" ? left.replace(word.text, ",") : left),
    text,
  );

/** How many of a phrase's words a text uses. */
export function overlap(phrase: string, text: string): number {
  const used = new Set(stemsOf(text));
  return new Set(stemsOf(phrase).filter((stem) => used.has(stem))).size;
}

export const mentions = (text: string, phrase: string): boolean =>
  stemsOf(phrase).length > 0 && overlap(phrase, text) === new Set(stemsOf(phrase)).size;

/** Whether two texts share a word, or words that mean the same. */
export function sharesMeaning(first: string, second: string): boolean {
  const terms = new Set(searchTerms(first));
  return searchTerms(second).some((term) => terms.has(term));
}

/** Whether a text holds a name: as an address, in its own capitals, or as words. */
export const namesOption = (text: string, name: string): boolean =>
  wordsIn(text).some((word) => word.text === name || (word.kind === "address" && word.key === name.toLowerCase())) ||
  mentions(prose(text), name);
