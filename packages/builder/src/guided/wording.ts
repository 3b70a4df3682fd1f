import { splitWords, stemOf } from "@heddle/language/search/words";
import { capitalize } from "@heddle/language/views/words";
import type { Guided } from "./state.ts";

const QUOTED = /"([^"]+)"|“([^”]+)”/g;
/** "… saying the office is shut", "remind Sam to file the report", "a request for IT to check the backups". */
const DICTATED =
  /\b(?:saying|that says|(?:remind|ask|tell|for(?! each| every))(?: \S+){1,3}? to) +([^\s.].*?)(?:[.;](?:\s|$)|$)/gimu;

const stemsOf = (text: string): string[] => splitWords(text).map(stemOf);

export const quotedIn = (text: string): string[] => Array.from(text.matchAll(QUOTED), (match) => match[1] ?? match[2]!);

/** How many of a phrase's words a text uses. */
export function overlap(phrase: string, text: string): number {
  const used = new Set(stemsOf(text));
  return new Set(stemsOf(phrase).filter((stem) => used.has(stem))).size;
}

export const mentions = (text: string, phrase: string): boolean =>
  stemsOf(phrase).length > 0 && overlap(phrase, text) === new Set(stemsOf(phrase)).size;

/** "IT" is a team and "it" is not, so a name that is all filler must be there in its own capitals. */
export const namesOption = (text: string, name: string): boolean =>
  mentions(text, name) || (/^\p{Lu}{2,}$/u.test(name) && text.split(/\P{L}+/u).includes(name));

/** What the request says that a message is to say, where it has no quotes. */
export function dictatedIn(text: string): string[] {
  return Array.from(text.replace(QUOTED, "").matchAll(DICTATED), (match) => capitalize(match[1]!.trim()));
}

/** More of the request. Quoted text is content, so it ranks nothing. */
export function hear(guided: Guided, text: string): void {
  const unquoted = text.replace(QUOTED, "");
  Object.assign(guided, {
    request: `${guided.request}\n${text}`.trim(),
    rest: `${unquoted}\n${guided.rest}`,
    wish: `${unquoted}\n${guided.wish}`,
  });
}

/** Takes each of these words out, once, so that it does not rank the next choices. */
export function account(guided: Guided, words: string): void {
  const unused = new Set(stemsOf(words));
  const without = (text: string): string => {
    const left = new Set(unused);
    return text.replace(/#?([\p{L}\p{N}]+)/gu, (match, word: string) =>
      left.delete(stemOf(word.toLowerCase())) ? "" : match,
    );
  };
  Object.assign(guided, { rest: without(guided.rest), wish: without(guided.wish) });
}

/** Sets aside the clause that is most like the chosen trigger: it says when, not what to do. */
export function accountForTrigger(guided: Guided, title: string, description: string): void {
  const clauses = guided.wish.split(/(?<=[,;\n.])\s/).filter((clause) => splitWords(clause).length > 0);
  const scores = clauses.map((clause) => overlap(`${title} ${description}`, clause));
  const best = scores.indexOf(Math.max(...scores));
  // In "a new lead", "new" is the trigger's own word, not the lead's status.
  account(guided, /\b(created|added)\b/i.test(title) ? `${title} new` : title);
  if (clauses.length > 1 && scores[best]! > 0) guided.wish = clauses.toSpliced(best, 1).join(" ");
}
