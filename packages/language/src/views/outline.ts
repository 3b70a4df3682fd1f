import type { Catalog } from "../catalog/catalog.ts";
import { findStep, findTrigger } from "../catalog/find.ts";
import type { Slot } from "../edits/edit.ts";
import type { ObjectExpression } from "../tree/expression.ts";
import { childLists } from "../tree/nodes.ts";
import { type Node, type StepNode, TRIGGER_ID, type Workflow } from "../tree/workflow.ts";
import { describeExpression, describeFields } from "./describe-expression.ts";
import { describeInput, fieldInWords } from "./describe-input.ts";
import { describeNode, describeSlot, summarize, summarizeTrigger, type Summary } from "./describe-node.ts";
import { fieldOf, inputsOf, type Known, labelled } from "./labels.ts";
import { counted, durationInWords, nameInWords } from "./words.ts";

export type OutlineLine = {
  nodeId: string;
  depth: number;
  /** The whole line: `heading`, then `details`. */
  text: string;
  heading: string;
  details: string[];
  /** Set on a line that opens a block's later list, such as "Otherwise". */
  slot?: Slot;
  loose?: true;
};

/** The workflow in plain words, with every condition and input, and nothing from its titles. */
export function outlineWorkflow(workflow: Workflow, catalog: Catalog): OutlineLine[] {
  const lines: OutlineLine[] = [];

  function add(nodeId: string, depth: number, heading: string, details: string[], extra?: Partial<OutlineLine>): void {
    const text = details.length > 0 ? `${heading} — ${details.join("; ")}` : heading;
    lines.push({ nodeId, depth, text, heading, details, ...extra });
  }

  function visit(nodes: Node[], depth: number, extra?: { loose: true }): void {
    for (const node of nodes) {
      const heading = describeNode(node, catalog);
      add(
        node.id,
        depth,
        extra && depth === 0 ? `Not connected: ${heading}` : heading,
        detailsOf(node, catalog),
        extra,
      );
      for (const [at, { slot, nodes: body }] of childLists(node).entries()) {
        if (slot === "otherwise" && body.length === 0) continue;
        const level = node.kind === "parallel" ? depth + 1 : depth;
        const label = describeSlot(node, slot) + (slot === "handler" && body.length === 0 ? ", carry on" : "");
        if (at > 0 || node.kind === "parallel") add(node.id, level, label, [], { slot, ...extra });
        visit(body, level + 1, extra);
      }
    }
  }

  const { trigger, oneAtATime } = workflow;
  if (trigger) {
    const summary = summarizeTrigger(trigger, catalog);
    const details = otherInputs(
      inputsOf(catalog, findTrigger(catalog, trigger.name), trigger.input),
      trigger.input,
      summary,
    );
    if (trigger.connection) details.push(`through the connection “${trigger.connection}”`);
    if (oneAtATime) details.push(`one run at a time for each ${describeExpression(oneAtATime).replace(/^the /, "")}`);
    add(TRIGGER_ID, 0, summary.text, details);
  } else add(TRIGGER_ID, 0, "No trigger yet", []);
  visit(labelled(workflow, catalog).steps, 0);
  visit(workflow.loose, 0, { loose: true });
  return lines;
}

function detailsOf(node: Node, catalog: Catalog): string[] {
  const details = node.kind === "step" ? stepDetails(node, catalog) : [];
  if (node.kind === "while" && node.limit) details.push(`at most ${counted(node.limit, "round")}`);
  if ((node.kind === "step" || node.kind === "each" || node.kind === "parallel") && node.name) {
    details.push(`call the result “${nameInWords(node.name)}”`);
  }
  return details;
}

function stepDetails({ step, input, options = {} }: StepNode, catalog: Catalog): string[] {
  const entry = findStep(catalog, step);
  const details = otherInputs(inputsOf(catalog, entry, input), input, summarize(catalog, entry, step, input));
  if (options.connection) details.push(`through the connection “${options.connection}”`);
  if (options.retry !== undefined)
    details.push(options.retry ? `up to ${counted(options.retry.attempts, "attempt")}` : "no retries");
  if (options.timeout) details.push(`give up after ${durationInWords(options.timeout)}`);
  return details;
}

function otherInputs(inputs: Known | undefined, input: ObjectExpression, { said }: Summary): string[] {
  return input.entries.flatMap((entry) => {
    if (entry.kind !== "property") return describeFields({ kind: "object", entries: [entry] });
    const field = fieldOf(inputs, entry.key);
    if (said.has(entry.key) || field?.shapes[0]?.format === "json-schema") return [];
    return [`${fieldInWords(inputs, entry.key)}: ${describeInput(field, entry.value)}`];
  });
}
