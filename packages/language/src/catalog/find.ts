import type { Catalog, CatalogApp, StepEntry, TriggerEntry } from "./catalog.ts";

type CatalogIndex = {
  steps: Map<string, StepEntry>;
  triggers: Map<string, TriggerEntry>;
  /** By the name of an entry or a lookup. */
  owners: Map<string, CatalogApp>;
  apps: Map<string, CatalogApp>;
};

const indexes = new WeakMap<Catalog, CatalogIndex>();

export function indexCatalog(catalog: Catalog): CatalogIndex {
  let index = indexes.get(catalog);
  if (index) return index;
  index = { steps: new Map(), triggers: new Map(), owners: new Map(), apps: new Map() };
  for (const app of catalog.apps) {
    index.apps.set(app.name, app);
    for (const step of app.steps) index.steps.set(step.name, step);
    for (const trigger of app.triggers) index.triggers.set(trigger.name, trigger);
    for (const entry of [...app.lookups, ...app.triggers, ...app.steps]) index.owners.set(entry.name, app);
  }
  indexes.set(catalog, index);
  return index;
}

export function findStep(catalog: Catalog, name: string): StepEntry | undefined {
  return indexCatalog(catalog).steps.get(name);
}

export function findTrigger(catalog: Catalog, name: string): TriggerEntry | undefined {
  return indexCatalog(catalog).triggers.get(name);
}

/** The app that has this step, trigger or lookup; failing that, the app that the name starts with. */
export function findApp(catalog: Catalog, entryName: string): CatalogApp | undefined {
  const { owners, apps } = indexCatalog(catalog);
  return owners.get(entryName) ?? apps.get(entryName.split(".")[0]!);
}
