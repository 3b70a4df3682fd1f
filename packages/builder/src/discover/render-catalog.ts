import { type Catalog, findStep, findTrigger, schemasFor, type StepEntry, type TriggerEntry } from "@heddle/language";
import { searchTerms } from "@heddle/language/search/words";
import { type Focus, oneLine, renderSchema } from "./render-schema.ts";

export type Entry = StepEntry | TriggerEntry;

const MAX_APPS = 60;
const MAX_LISTED_STEPS = 14;
const MAX_VARIANTS = 2;
const MAX_DESCRIPTION_LENGTH = 420;

const isTrigger = (entry: Entry): entry is TriggerEntry => "delivery" in entry;

const callName = (entry: Entry): string => (isTrigger(entry) ? `triggers.${entry.name}` : entry.name);

export function findEntry(catalog: Catalog, name: string): Entry | undefined {
  const trigger = findTrigger(catalog, name.replace(/^triggers\./, ""));
  return name.startsWith("triggers.") ? trigger : (findStep(catalog, name) ?? trigger);
}

/** One line for each app, so that a model knows what is worth searching for. */
export function renderApps(catalog: Catalog): string {
  const lines = catalog.apps.slice(0, MAX_APPS).map((app) => {
    const shortName = (entry: Entry): string => entry.name.replace(`${app.name}.`, "");
    const steps = app.steps.length > MAX_LISTED_STEPS ? [`${app.steps.length} steps`] : app.steps.map(shortName);
    const triggers = app.triggers.map((trigger) => `on ${shortName(trigger)}`);
    const state = app.needsConnection && app.connections?.length === 0 ? " (not connected)" : "";
    return `${app.name}${state}: ${[...triggers, ...steps].join(", ")}`;
  });
  if (catalog.apps.length > MAX_APPS) lines.push(`and ${catalog.apps.length - MAX_APPS} more apps`);
  return lines.join("\n");
}

function wantedVariants(entry: Entry, focus: Focus): string[] {
  const matches = (name: string): number => {
    const terms = searchTerms(name).filter((term) => term !== "c");
    const matched = terms.filter((term) => focus.terms.has(term)).length;
    return matched / terms.length > 0.5 ? matched : 0;
  };
  const names = Object.keys(entry.variants?.cases ?? {});
  if (names.length === 1) return names;
  return names
    .filter(matches)
    .sort((a, b) => matches(b) - matches(a))
    .slice(0, MAX_VARIANTS);
}

/** An entry's description and signature. Where its schemas depend on an input, the wanted cases are shown. */
export function renderEntry(catalog: Catalog, entry: Entry, focus: Focus, variant?: string): string {
  const cases = variant === undefined ? wantedVariants(entry, focus) : [variant];
  const by = entry.variants?.by ?? "";
  const signatures = (cases.length > 0 ? cases.map((name) => ({ [by]: name })) : [{}]).map((input) => {
    const schemas = schemasFor(catalog, entry, input);
    const chosen = input[by as keyof typeof input] as string | undefined;
    const properties = chosen === undefined ? undefined : { ...schemas.input.properties, [by]: { const: chosen } };
    const parameters = renderSchema(properties ? { ...schemas.input, properties } : schemas.input, focus);
    return `${callName(entry)}(${parameters}) → ${renderSchema(schemas.output, focus)}`;
  });
  const others = Object.keys(entry.variants?.cases ?? {}).filter((name) => !cases.includes(name));
  const more =
    others.length > 0 ? ` Fields depend on "${by}", which can also be: ${oneLine(others.join(", "), 200)}.` : "";
  const writes = !isTrigger(entry) && entry.effect !== "read" ? " [writes]" : "";
  return [
    `// ${oneLine(entry.description || entry.title, MAX_DESCRIPTION_LENGTH)}${more}${writes}`,
    ...signatures,
  ].join("\n");
}

/** As many of the entries as fit, in their order. The first always does. */
export function renderEntries(catalog: Catalog, entries: Entry[], focus: Focus, maxLength: number): string {
  const shown: string[] = [];
  let room = maxLength;
  for (const entry of new Set(entries)) {
    const text = renderEntry(catalog, entry, focus);
    if (text.length > room && shown.length > 0) continue;
    shown.push(text);
    room -= text.length;
  }
  return shown.join("\n");
}
