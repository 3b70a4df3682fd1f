import { type Catalog, findStep, findTrigger, walkNodes, type Workflow } from "@heddle/language";
import { searchCatalog, type SearchOptions } from "@heddle/language/search/search-catalog";
import type { Intent } from "../conversation/shapes.ts";
import type { Entry } from "./render-catalog.ts";

const PER_REQUIREMENT = 4;
const UNCONNECTED_WEIGHT = 0.5;

/** People say "at 8" or "from our shop", seldom "schedule" or "webhook", so search cannot be relied on to find these. */
export const generalTriggers = (catalog: Catalog): Entry[] =>
  ["schedule", "webhook", "manual"].flatMap((name) => findTrigger(catalog, name) ?? []);

export function stepNames(workflow: Workflow): string[] {
  return [...new Set(walkNodes(workflow.steps).flatMap((node) => (node.kind === "step" ? [node.step] : [])))];
}

/** Catalog search, with the apps that the workspace has connected ahead of those that it has not. */
export function findEntries(catalog: Catalog, query: string, options: SearchOptions & { limit: number }): Entry[] {
  return searchCatalog(catalog, query, { ...options, limit: options.limit * 3 })
    .map(({ entry, app, score }) => ({
      entry,
      score: app.needsConnection && app.connections?.length === 0 ? score * UNCONNECTED_WEIGHT : score,
    }))
    .sort((a, b) => b.score - a.score)
    .slice(0, options.limit)
    .map(({ entry }) => entry);
}

function entriesOf(catalog: Catalog, workflow: Workflow): Entry[] {
  const trigger = workflow.trigger && findTrigger(catalog, workflow.trigger.name);
  return [trigger, ...stepNames(workflow).map((name) => findStep(catalog, name))].flatMap((entry) => entry ?? []);
}

/** What the conversation agent is shown, most useful first. */
export function entriesForRequest(catalog: Catalog, request: string, open: Workflow): Entry[] {
  const triggers = open.trigger
    ? entriesOf(catalog, open).slice(0, 1)
    : findEntries(catalog, request, { kind: "trigger", limit: 3 });
  return [...triggers, ...findEntries(catalog, request, { kind: "step", limit: 12, near: stepNames(open) })];
}

/** What the planner is shown, most useful first: each requirement's best match comes before any second best. */
export function entriesForIntent(catalog: Catalog, intent: Intent, base: Workflow): Entry[] {
  const lists = intent.requirements
    .filter(({ kind }) => kind !== "removal")
    .map(({ kind, text }) =>
      findEntries(catalog, text, {
        kind: kind === "trigger" ? "trigger" : "step",
        limit: kind === "action" ? PER_REQUIREMENT : 2,
      }),
    );
  const rounds = Array.from({ length: PER_REQUIREMENT }, (_, rank) => lists.flatMap((list) => list[rank] ?? []));
  const whole = intent.requirements.map(({ text }) => text).join("\n");
  const overall = findEntries(catalog, whole, { kind: "step", limit: 20, near: stepNames(base) });
  const [first = [], second = [], ...later] = rounds;
  const triggers = intent.requirements.some(({ kind }) => kind === "trigger") ? generalTriggers(catalog) : [];
  const needed = [...first, ...entriesOf(catalog, base), ...triggers];
  return [...needed, ...second, ...overall.slice(0, 5), ...later.flat(), ...overall];
}
