import type { Catalog } from "../../catalog/catalog.ts";
import { indexCatalog } from "../../catalog/find.ts";

import type { StepNode, Trigger } from "../../tree/workflow.ts";
import type { Context } from "../context.ts";
import { advise, nearMatches, shortList, type Matches } from "../suggest.ts";

const wordsOf = (name: string): string[] =>
  name.split(/(?=[A-Z])|[._-]/).map((word) => word.toLowerCase().replace(/s$/, ""));

/** By spelling, and failing that by shared words: `slack.sendMessage` is near `slack.postMessage`. */
function nearEntries(name: string, names: string[]): Matches {
  const prefix = name.slice(0, name.indexOf(".") + 1);
  const siblings = prefix ? names.filter((other) => other.startsWith(prefix)) : [];
  const skip = siblings.length > 0 ? prefix.length : 0;
  const pool = (siblings.length > 0 ? siblings : names).map((other) => other.slice(skip));
  const { suggestions, certain } = nearMatches(name.slice(skip), pool);
  const words = new Set(wordsOf(name.slice(skip)));
  const related =
    suggestions.length >= 3
      ? []
      : pool
          .map((other) => ({ other, shared: wordsOf(other).filter((word) => words.has(word)).length }))
          .filter(({ shared }) => shared > 0)
          .sort((a, b) => b.shared - a.shared || a.other.length - b.other.length);
  const best = [...new Set([...suggestions, ...related.slice(0, 3).map(({ other }) => other)])].slice(0, 3);
  return {
    suggestions: best.map((other) => name.slice(0, skip) + other),
    certain: certain && name.slice(0, skip) + certain,
  };
}

export function explainUnknownStep(catalog: Catalog, name: string): Matches & { message: string } {
  const { steps, apps } = indexCatalog(catalog);
  const app = apps.get(name.split(".")[0]!);
  const skipped = app?.skipped?.find((entry) => entry.name === name || `${app.name}.${entry.name}` === name);
  if (skipped)
    return {
      suggestions: [],
      message: `${name} could not be made a step: ${skipped.reason.replace(/\.$/, "")}. Use http.request instead.`,
    };
  const matches = nearEntries(name, [...steps.keys()]);
  const usable = catalog.apps.filter((other) => other.steps.length > 0).map((other) => other.name);
  const advice =
    app || matches.suggestions.length > 0
      ? advise(matches, app?.steps.map((step) => step.name) ?? [])
      : `Connect its app, or use one of: ${shortList(usable, 20)}.`;
  return { ...matches, message: `There is no step ${name}. ${advice}` };
}

export function reportUnknownStep(context: Context, node: StepNode): void {
  if (context.isFull()) return void context.report({ code: "unknown-step", message: "" });
  const root = node.step.split(".")[0]!;
  if (context.scope.find(root) && !indexCatalog(context.catalog).apps.has(root)) {
    return void context.report({
      code: "unsupported-syntax",
      message: `${node.step} is not a step, so it cannot be awaited. Remove await.`,
    });
  }
  context.report({
    code: "unknown-step",
    ...explainUnknownStep(context.catalog, node.step),
    adopt: (step) => ({ edits: [{ op: "update", id: node.id, node: { ...node, step } }] }),
  });
}

export function reportUnknownTrigger(context: Context, trigger: Trigger): void {
  const names = [...indexCatalog(context.catalog).triggers.keys()];
  const matches = nearEntries(trigger.name, names);
  context.report({
    code: "unknown-step",
    message: `There is no trigger ${trigger.name}. ${advise(matches, names)}`,
    ...matches,
    adopt: (name) => ({ edits: [{ op: "update", workflow: { trigger: { ...trigger, name } } }] }),
  });
}
