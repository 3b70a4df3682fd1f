import { distance } from "fastest-levenshtein";

const plain = (text: string): string => text.toLowerCase().replace(/__[cr]$|[\s_-]/g, "");

function isSwap(a: string, b: string): boolean {
  if (a.length !== b.length) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/** Lower is nearer: 0 for a difference of case or punctuation, 1 for one slip of the finger. */
function remoteness(given: string, candidate: string): number {
  if (given === candidate) return 0;
  if (isSwap(given, candidate)) return 1;
  const allowed = Math.floor(Math.max(given.length, candidate.length) * 0.4);
  const edits = Math.abs(given.length - candidate.length) > allowed ? Infinity : distance(given, candidate);
  if (edits <= allowed) return edits;
  const [shorter, longer] = given.length < candidate.length ? [given, candidate] : [candidate, given];
  return shorter.length >= 3 && longer.includes(shorter) ? 3 + (longer.length - shorter.length) / 100 : Infinity;
}

export type Matches = {
  /** Best first. */
  suggestions: string[];
  /** The only candidate within one slip, if there is just one. */
  certain?: string;
};

export function nearMatches(given: string, candidates: Iterable<string>): Matches {
  const wanted = plain(given.slice(0, 100));
  const ranked = [...new Set(candidates)]
    .map((name) => ({ name, score: remoteness(wanted, plain(name)) }))
    .filter(({ name, score }) => score < Infinity && name !== given)
    .sort((a, b) => a.score - b.score || distance(given, a.name) - distance(given, b.name));
  const [best, next] = ranked;
  const clear = best && best.score <= (wanted.length > 3 ? 1 : 0) && (next?.score ?? Infinity) > best.score;
  return { suggestions: ranked.slice(0, 3).map(({ name }) => name), ...(clear && { certain: best.name }) };
}

export function shortList(names: readonly string[], most = 12): string {
  const shown = names.slice(0, most).join(", ");
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}

/** `Did you mean …?`, or else what there is to choose from. */
export function advise({ suggestions }: Matches, choices: readonly string[], lead = "Choose from"): string {
  if (suggestions.length > 0) return `Did you mean "${suggestions[0]}"?`;
  return choices.length > 0 ? `${lead}: ${shortList(choices)}.` : "Remove it.";
}
