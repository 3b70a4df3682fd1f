import type { Catalog } from "../catalog/catalog.ts";
import { findApp, findStep, findTrigger } from "../catalog/find.ts";
import type { Diagnostic } from "../check/diagnostic.ts";
import { positionsOf } from "../edits/positions.ts";
import { printExpression } from "../print/expression.ts";
import type { Expression } from "../tree/expression.ts";
import { walkExpression } from "../tree/expressions.ts";
import { expressionsOf } from "../tree/nodes.ts";
import type { Workflow } from "../tree/workflow.ts";
import { describeExpression } from "./describe-expression.ts";
import { pathInWords } from "./describe-input.ts";
import { inputsOf, labelled } from "./labels.ts";
import { capitalize, nameInWords } from "./words.ts";

/**
 * A finding of the checker for someone who sees forms and no code. The labels come from `catalog`, so the one that a
 * workflow was published with still names what has since been removed.
 */
export function describeFinding(found: Diagnostic, workflow: Workflow, catalog: Catalog): string {
  const { code, message, step, input, nodeId = "" } = found;
  const node = positionsOf(labelled(workflow, catalog)).get(nodeId)?.node;
  const entry = step === undefined ? undefined : (node ? findStep : findTrigger)(catalog, step);
  const written = node?.kind === "step" ? node.input : workflow.trigger?.input;
  const field = entry && written && input && capitalize(pathInWords(inputsOf(catalog, entry, written), input).at(-1)!);
  const reads = (node ? expressionsOf(node) : []).flatMap((root) => [...walkExpression(root)]).filter(isRead);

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
  if (code === "unknown-field") {
    const read = reads.find(
      (e) => "object" in e && message.startsWith(`${printExpression(e.object)} has no field "${keyOf(e)}"`),
    );
    if (read) return `There is no such field as ${describeExpression(read)}. Pick other data in its place.`;
  }
  const name = code === "unknown-name" && node && /"([^"]+)"/.exec(message)?.[1];
  if (name)
    return `This uses “${nameInWords(name)}”, which no step before it on this path gives. Pick other data, or move it.`;
  if (code !== "invalid-value" && code !== "type-mismatch") return message;

  const words = reads
    .filter((e) => e.kind !== "name")
    .map((e) => [printExpression(e), describeExpression(e)] as const)
    .toSorted(([a], [b]) => b.length - a.length)
    .reduce((text, [source, said]) => text.replaceAll(` ${source} `, () => ` ${said} `), ` ${message}`);
  return capitalize(field ? words.trim().replace(`The input "${input}"`, () => `“${field}”`) : words.trim());
}

function isRead(e: Expression): boolean {
  return e.kind === "name" || ((e.kind === "member" || e.kind === "index") && isRead(e.object));
}

function keyOf(e: Expression): unknown {
  return e.kind === "member"
    ? e.property
    : e.kind === "index" && e.index.kind === "literal"
      ? e.index.value
      : undefined;
}
