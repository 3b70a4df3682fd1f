import MiniSearch from "minisearch";
import { searchTerms, splitWords, stemOf } from "./words.ts";

export type Searchable = { title: string; text?: string; group?: string };
export type Hit<Item> = { item: Item; score: number };
export type TextIndex<Item> = { search(query: string): Hit<Item>[] };

const MAX_QUERY_LENGTH = 4000;
const MAX_TEXT_LENGTH = 600;
const CLAUSE_BREAK = /[,;:!?\n]|\.(?:\s|$)|\b(?:and|then)\b/i;

/** Ranks items for a few words or a whole request. Scores run from 0 to 1. */
export function indexTexts<Item>(items: readonly Item[], describe: (item: Item) => Searchable): TextIndex<Item> {
  const index = new MiniSearch<Searchable & { id: number }>({
    fields: ["title", "text", "group"],
    tokenize: searchTerms,
    processTerm: (term) => term,
    searchOptions: { boost: { title: 2, group: 2 } },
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
    const best = results[0]?.score ?? 1;
    return new Map(results.map((result) => [result.id as number, result.score / best]));
  }

  return {
    search(query) {
      const text = query.slice(0, MAX_QUERY_LENGTH);
      const whole = scores(text);
      // A request names several things, so the best match for each clause must rank high, however weak it is overall.
      const clauses = text.split(CLAUSE_BREAK).filter((clause) => splitWords(clause).length > 0);
      const parts = clauses.length > 1 ? clauses.map(scores) : [whole];
      return [...whole]
        .map(([id, score]) => {
          const bestPart = Math.max(...parts.map((part) => part.get(id) ?? 0));
          return { item: items[id] as Item, score: (score + 2 * bestPart) / 3 };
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
