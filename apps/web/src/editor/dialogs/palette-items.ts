import type { Catalog, CatalogApp, StepEntry, TriggerEntry } from "@heddle/language";
import { searchCatalog } from "@heddle/language/search/search-catalog";
import { type BlockKind, BLOCKS, type Look } from "@/canvas/node-look";
import { matches } from "@/forms/option-list";

export type PaletteItem = { id: string; look: Look; detail: string; unconnected?: boolean } & (
  | { block: BlockKind }
  | { step: StepEntry }
  | { trigger: TriggerEntry }
);
export type PaletteGroup = { title: string; items: PaletteItem[] };

const BLOCK_DETAILS: Record<BlockKind, string> = {
  if: "Take one path or another, if a condition is met",
  for: "Repeat steps for each item, in order",
  parallel: "Run lanes of steps in parallel",
  try: "Try steps, and catch it when one fails",
  value: "Work out a value, or start a variable",
  return: "Stop the run here, with a result",
  each: "Repeat steps for each item, in parallel",
  while: "Loop for as long as a condition is met",
  assign: "Set a new value",
  throw: "Stop the run with an error",
  break: "Break out, and go on after it",
  continue: "Continue with the next item",
};

const EVERYDAY_BLOCKS = 6;
const SHOWN_FOR_AN_APP = 12;
const RESULTS = 40;

const isUnconnected = (app: CatalogApp): boolean => app.needsConnection && !app.connections?.length;

function itemOf(app: CatalogApp, entry: StepEntry | TriggerEntry): PaletteItem {
  const look = { icon: entry.name, connector: app.connector, caption: app.title, text: entry.title };
  const shared = { id: entry.name, look, detail: entry.description, unconnected: isUnconnected(app) };
  return "delivery" in entry ? { ...shared, trigger: entry } : { ...shared, step: entry };
}

/** With no query, everything by app, the unconnected ones last. With one, the best matches. */
export function paletteGroups(catalog: Catalog, kind: "step" | "trigger", query: string): PaletteGroup[] {
  const blocks = (kind === "step" ? (Object.keys(BLOCK_DETAILS) as BlockKind[]) : []).map((block): PaletteItem => ({
    id: block,
    block,
    detail: BLOCK_DETAILS[block],
    look: { icon: `:${block}`, caption: "Flow", text: BLOCKS[block].title },
  }));
  if (query.trim() !== "") {
    const hits = searchCatalog(catalog, query, { kind, limit: RESULTS }).map(({ app, entry }) => itemOf(app, entry));
    const found = [
      ...blocks.filter(({ id, look, detail }) => id === query || matches(`${look.text} ${detail}`, query)),
      ...hits,
    ];
    // Someone who types what a row says means that row.
    const rank = ({ id, look }: PaletteItem): number =>
      id === query || matches(`${look.caption} ${look.text}`, query) ? 0 : 1;
    return [{ title: "", items: found.toSorted((a, b) => rank(a) - rank(b)) }];
  }
  const standing = (app: CatalogApp): number =>
    isUnconnected(app) ? 2 : Number(app.needsConnection === (kind === "trigger"));
  const apps = catalog.apps
    .toSorted((a, b) => standing(a) - standing(b))
    .map((app) => ({
      title: app.title,
      items: (kind === "step" ? app.steps : app.triggers).slice(0, SHOWN_FOR_AN_APP).map((entry) => itemOf(app, entry)),
    }));
  return [
    { title: "Flow", items: blocks.slice(0, EVERYDAY_BLOCKS) },
    ...apps,
    { title: "More flow", items: blocks.slice(EVERYDAY_BLOCKS) },
  ].filter(({ items }) => items.length > 0);
}
