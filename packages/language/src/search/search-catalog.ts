import type { Catalog, CatalogApp, StepEntry, TriggerEntry } from "../catalog/catalog.ts";
import { indexTexts, MAX_QUERY_LENGTH, type TextIndex } from "./text-index.ts";

type CatalogItem =
  | { kind: "step"; entry: StepEntry; app: CatalogApp }
  | { kind: "trigger"; entry: TriggerEntry; app: CatalogApp };

export type CatalogHit = CatalogItem & { score: number };

export type SearchOptions = {
  limit?: number;
  kind?: CatalogItem["kind"];
  /** The steps of the workflow being edited, by catalog name. Matches that resemble them rank higher. */
  near?: string[];
};

const indexes = new WeakMap<Catalog, TextIndex<CatalogItem>>();

function itemsOf(catalog: Catalog): CatalogItem[] {
  return catalog.apps.flatMap((app) => [
    ...app.triggers.map((entry) => ({ kind: "trigger" as const, entry, app })),
    ...app.steps.map((entry) => ({ kind: "step" as const, entry, app })),
  ]);
}

function indexOf(catalog: Catalog): TextIndex<CatalogItem> {
  let index = indexes.get(catalog);
  if (!index) {
    index = indexTexts(itemsOf(catalog), ({ entry, app }) => ({
      title: `${entry.title} ${entry.name.slice(entry.name.indexOf(".") + 1)}`,
      // The objects that an entry can act on are what people name: "opportunity", not "record".
      text: `${Object.keys(entry.variants?.cases ?? {})
        .slice(0, 20)
        .join(" ")} ${entry.description}`,
      group: `${app.title} ${app.name}`,
    }));
    indexes.set(catalog, index);
  }
  return index;
}

/** An address or a channel's name says what kind of step is wanted. Its own letters say nothing. */
function byKind(query: string): string {
  return query.slice(0, MAX_QUERY_LENGTH).replace(/\S+/g, (word) => {
    const kind = /^https?:/.test(word)
      ? "url"
      : /^#\p{L}/u.test(word)
        ? "channel message"
        : /\w@\w/.test(word)
          ? "email"
          : undefined;
    return kind ? `${kind}${/[,;.]$/.exec(word)?.[0] ?? ""}` : word;
  });
}

/** In "open deals" and "each open deal", "open" is a state to look for. In "open a ticket", it is the act. */
const OPEN_AS_STATE = /(?<=\b(?:each|every|all) )open\b|^open(?= \p{L}+[^\Ws]s\s*$)/giu;

/** Ranks steps and triggers for a few words or a whole request, best first. An empty query lists them. */
export function searchCatalog(catalog: Catalog, query: string, options: SearchOptions = {}): CatalogHit[] {
  const hits =
    query.trim() === ""
      ? itemsOf(catalog).map((item) => ({ item, score: 0 }))
      : indexOf(catalog).search(byKind(query).replace(OPEN_AS_STATE, "find"), options.near);
  return hits
    .filter(({ item }) => options.kind === undefined || item.kind === options.kind)
    .slice(0, options.limit ?? 20)
    .map(({ item, score }) => ({ ...item, score }));
}
