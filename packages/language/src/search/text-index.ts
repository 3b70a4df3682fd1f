import MiniSearch from "minisearch";
import { searchTerms, splitWords, stemOf } from "./words.ts";

export type Searchable = { title: string; text?: string; group?: string };
type Hit<Item> = { item: Item; score: number };
/** `context` holds what the query may be referring to without naming it. */
export type TextIndex<Item> = { search(query: string, context?: string[]): Hit<Item>[] };

export const MAX_QUERY_LENGTH = 4000;
const MAX_TEXT_LENGTH = 600;
const CLAUSE_BREAK = /[,;:!?\n]|\.(?:\s|$)|\b(?:and|then)\b/i;

/** Ranks items for a few words or a whole request. The best match for the words scores about 1. */
export function indexTexts<Item>(items: readonly Item[], describe: (item: Item) => Searchable): TextIndex<Item> {
  const index = new MiniSearch<Searchable & { id: number }>({
    fields: ["title", "text", "group"],
    tokenize: searchTerms,
    processTerm: (term) => term,
    // Plain BM25 with full length normalisation: generated names are long, and would otherwise match everything.
    searchOptions: { boost: { title: 2, group: 2 }, bm25: { k: 1.2, b: 1, d: 0 } },
  });
  index.addAll(
    items.map((item, id) => {
      const { title, text, group } = describe(item);
      return { id, title, text: text?.slice(0, MAX_TEXT_LENGTH), group };
    }),
  );
  const isKnown = (term: string): boolean => index.search(term, { tokenize: () => [term] }).length > 0;

  function scores(text: string): Map<number, number> {
    const lastWord = splitWords(text).at(-1) ?? "";
    const unknown = new Set(searchTerms(text).filter((term) => !term.startsWith("~") && !isKnown(term)));
    const results = index.search(text, {
      // The last word may be half typed, and a word that nothing has may be misspelt.
      prefix: (term) => term === stemOf(lastWord) && (unknown.has(term) || term === lastWord),
      fuzzy: (term) => (unknown.has(term) && term.length > 4 ? 0.2 : false),
    });
    // MiniSearch multiplies by the number of terms matched, which lets many common words outweigh a rare one.
    const sums = results.map((result) => [result.id as number, result.score / result.queryTerms.length] as const);
    const best = sums.reduce((highest, [, sum]) => Math.max(highest, sum), 0);
    return new Map(sums.map(([id, sum]) => [id, sum / best]));
  }

  return {
    search(query, context = []) {
      const text = query.slice(0, MAX_QUERY_LENGTH);
      const whole = scores(text);
      // A request names several things, so the best match for each clause must rank high, however weak it is overall.
      const clauses = text.split(CLAUSE_BREAK).filter((clause) => splitWords(clause).length > 0);
      // A short clause leans on the one before it: "if the file is old, delete it".
      const phrases = clauses.map((clause, at) =>
        splitWords(clause).length < 2 ? `${clauses[at - 1] ?? ""} ${clause}` : clause,
      );
      const parts = phrases.length > 1 ? phrases.map(scores) : [whole];
      const related = context.map((subject) => scores(`${subject} ${text}`));
      return [...whole]
        .map(([id, score]) => {
          const bestPart = Math.max(...parts.map((part) => part.get(id) ?? 0));
          const nearness = Math.max(0, ...related.map((part) => part.get(id) ?? 0));
          return { item: items[id] as Item, score: (score + 2 * Math.max(bestPart, nearness) + nearness) / 3 };
        })
        .sort((first, second) => second.score - first.score);
    },
  };
}

/** All of the items: those that match the query, best first, and then the rest in their own order. */
export function rankTexts<Item>(items: readonly Item[], query: string, describe: (item: Item) => Searchable): Item[] {
  const matches = indexTexts(items, describe).search(query);
  return [...new Set([...matches.map((hit) => hit.item), ...items])];
}
