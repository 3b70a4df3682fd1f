import type { Catalog } from "../catalog/catalog.ts";
import { findApp, findStep, findTrigger } from "../catalog/find.ts";
import type { Diagnostic, Repair } from "../check/diagnostic.ts";
import { printExpression } from "../print/expression.ts";
import type { Expression } from "../tree/expression.ts";
import type { Node, Workflow } from "../tree/workflow.ts";
import { describeExpression } from "./describe-expression.ts";
import { readsIn } from "./describe-failure.ts";
import { fieldInWords, pathInWords } from "./describe-input.ts";
import { fieldOf, inputsOf, knownOf, labelledNode } from "./labels.ts";
import { capitalize, nameInWords } from "./words.ts";

/**
 * A finding of the checker for someone who sees forms and no code. The labels come from `catalog`, so the one that a
 * workflow was published with still names what has since been removed.
 */
export function describeFinding(found: Diagnostic, workflow: Workflow, catalog: Catalog): string {
  const { code, message, step, input, nodeId = "" } = found;
  const node = labelledNode(workflow, catalog, nodeId);
  const entry = step === undefined ? undefined : (node ? findStep : findTrigger)(catalog, step);
  const written = node?.kind === "step" ? node.input : workflow.trigger?.input;
  const field = entry && written && input && capitalize(pathInWords(inputsOf(catalog, entry, written), input).at(-1)!);

  if (code === "missing-input" && field && !input.endsWith("cron")) return `Fill in “${field}”.`;
  if (code === "unknown-input" && field) {
    const refusal = / cannot take "[^"]*": (.*)$/.exec(message)?.[1];
    return refusal
      ? `“${field}” cannot be used: ${refusal}`
      : `There is no field “${field}”. Remove it, or use another.`;
  }
  if (code === "unknown-step" && step && message.startsWith(`There is no ${node ? "step" : "trigger"} ${step}.`)) {
    const app = findApp(catalog, step)?.title ?? capitalize(step.split(".")[0]!);
    const title = entry?.title ?? capitalize(nameInWords(step.split(".").at(-1)!));
    return `${app} does not offer “${title}”. Check its connection, or choose another ${node ? "step" : "trigger"}.`;
  }
  const missed = missedRead(found, node);
  if (missed) {
    const label = capitalize(fieldInWords(knownOf(missed.object), missed.key));
    return `${capitalize(describeExpression(missed.object))} has no field “${label}”. Pick other data in its place.`;
  }
  const name = code === "unknown-name" && node && /"([^"]+)"/.exec(message)?.[1];
  if (name)
    return `This uses “${nameInWords(name)}”, which no step before it on this path gives. Pick other data, or move it.`;
  if (code !== "invalid-value" && code !== "type-mismatch") return message;

  const words = readsIn(node)
    .filter((e) => e.kind !== "name")
    .map((e) => [printExpression(e), describeExpression(e)] as const)
    .toSorted(([a], [b]) => b.length - a.length)
    .reduce((text, [source, said]) => text.replaceAll(` ${source} `, () => ` ${said} `), ` ${message}`);
  return capitalize(field ? words.trim().replace(`The input "${input}"`, () => `“${field}”`) : words.trim());
}

/** A repair's title, with the field that it offers called by its label. */
export function describeRepair({ title }: Repair, found: Diagnostic, workflow: Workflow, catalog: Catalog): string {
  const offered = found.suggestions?.find((key) => title === `Use "${key}"`);
  const missed = missedRead(found, labelledNode(workflow, catalog, found.nodeId ?? ""));
  const label = offered && missed && fieldOf(knownOf(missed.object), offered)?.label;
  return label ? `Use “${label}”` : title;
}

/** What an unknown field was to be read from, and its key. */
function missedRead(
  { code, message }: Diagnostic,
  node: Node | undefined,
): { object: Expression; key: string } | undefined {
  const key = code === "unknown-field" ? / has no field "([^"]*)"/.exec(message)?.[1] : undefined;
  if (key === undefined) return undefined;
  const object = readsIn(node).find((e) => message.startsWith(`${printExpression(e)} has no field `));
  return object && { object, key };
}
