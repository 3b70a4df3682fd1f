import { setTimeout as sleep } from "node:timers/promises";
import { bindNames, type Catalog, listNames, type LookupOption, type Workflow } from "@heddle/language";
import { rankTexts } from "@heddle/language/search/text-index";
import type { BuilderTools, Resolution } from "../conversation/tools.ts";
import { mapAllExpressions } from "./expressions.ts";

/** A name that only the person can settle. */
export type OpenName = { lookup: string; name: string; found: Resolution };

const MAX_OPTIONS = 8;
const RETRY_PAUSES_MS = [200, 800];

export const nameKey = (lookup: string, name: string): string => `${lookup} ${name.toLowerCase()}`;

function lookupTitle(catalog: Catalog, lookup: string): string {
  return (
    catalog.apps.flatMap((app) => app.lookups).find(({ name }) => name === lookup)?.title ?? "name"
  ).toLowerCase();
}

/** A passing failure is tried again. With no match, the search widens to all there is, nearest first. */
export async function lookUp(tools: BuilderTools, lookup: string, name: string): Promise<Resolution> {
  let found = await tools.resolve(lookup, name);
  for (const pause of RETRY_PAUSES_MS) {
    if (found.kind !== "failed" || !found.passing) break;
    await sleep(pause);
    found = await tools.resolve(lookup, name);
  }
  if (found.kind === "failed") return found;
  const options = found.kind === "none" ? [...found.options, ...(await tools.options(lookup, ""))] : found.options;
  const distinct = [...new Map(options.map((option) => [option.id, option])).values()];
  return {
    kind: found.kind,
    options: rankTexts(distinct, name, (option) => ({ title: option.name })).slice(0, MAX_OPTIONS),
  };
}

/** Looks up every name that has no id yet, adding single matches to `settled`. It never takes the nearest guess. */
export async function lookUpNames(
  workflow: Workflow,
  catalog: Catalog,
  settled: Record<string, LookupOption>,
  tools: BuilderTools,
): Promise<OpenName[]> {
  const unbound = listNames(workflow, catalog).filter(
    ({ id, lookup, name }) => id === undefined && !settled[nameKey(lookup, name)],
  );
  const distinct = new Map(unbound.map((use) => [nameKey(use.lookup, use.name), use]));
  const results = await Promise.all(
    distinct.values().map(async ({ lookup, name }) => ({ lookup, name, found: await lookUp(tools, lookup, name) })),
  );
  for (const { lookup, name, found } of results)
    if (found.kind === "one") settled[nameKey(lookup, name)] = found.options[0]!;
  return results.filter(({ found }) => found.kind !== "one");
}

/** Gives each settled name its id, and the name that its system has for it. */
export function withNames(workflow: Workflow, catalog: Catalog, settled: Record<string, LookupOption>): Workflow {
  const renamed = new Map<string, string>();
  for (const { id, lookup, name } of listNames(workflow, catalog)) {
    const option = id === undefined ? settled[nameKey(lookup, name)] : undefined;
    if (option) renamed.set(`${name} ${option.id}`, option.name);
  }
  const bound = bindNames(workflow, catalog, (lookup, name) => settled[nameKey(lookup, name)]?.id);
  return mapAllExpressions(bound, (expression) => {
    const name = expression.kind === "named" ? renamed.get(`${expression.name} ${expression.id}`) : undefined;
    return expression.kind === "named" && name !== undefined ? { ...expression, name } : expression;
  });
}

export function askAboutName(
  { lookup, name, found }: OpenName,
  catalog: Catalog,
): { text: string; hint: string; options: LookupOption[] } {
  const title = lookupTitle(catalog, lookup);
  const lead =
    found.kind === "many" ? `More than one ${title} matches “${name}”.` : `I found no ${title} called “${name}”.`;
  return {
    text: `${lead} Which do you mean?`,
    hint: "Or type another name",
    options: found.kind === "failed" ? [] : found.options,
  };
}
