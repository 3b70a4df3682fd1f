import type { Catalog } from "../catalog/catalog.ts";
import { findStep } from "../catalog/find.ts";
import { printExpression } from "../print/expression.ts";
import type { Expression } from "../tree/expression.ts";
import { inputAt, walkExpression } from "../tree/expressions.ts";
import { expressionsOf } from "../tree/nodes.ts";
import type { Node } from "../tree/workflow.ts";
import { describeExpression } from "./describe-expression.ts";
import { pathInWords } from "./describe-input.ts";
import { inputsOf } from "./labels.ts";
import { capitalize, nameInWords } from "./words.ts";

const EMPTY_VALUE =
  /^(\S+) (?:is (?:null|undefined), so it .*|is required, but it is \w+\.|(has no value, so the filter .*?\.)) (?:Give it a fallback|Check it first)/;
const ADVICE = "Say what to use instead, or check it in a branch first.";

/**
 * Why a run stopped, for someone who sees forms and no code. Only Heddle's own words about values are put
 * differently: what a service answered stays as it is. With the labelled node that failed, fields go by their labels.
 */
export function describeFailure(message: string, at?: { node: Node; catalog: Catalog }): string {
  const [, empty, inFilter] = EMPTY_VALUE.exec(message) ?? [];
  const path = empty ?? /^(\S+) must /.exec(message)?.[1];
  if (path === undefined) return message;
  const subject = at && (readInWords(at.node, path) ?? inputInWords(at.node, at.catalog, path));
  if (!empty) return subject ? capitalize(subject) + message.slice(path.length) : message;
  const name = subject ?? `“${capitalize(nameInWords(/[\p{L}\p{N}_]+(?=\W*$)/u.exec(path)?.[0] ?? path))}”`;
  return `${capitalize(name)} ${inFilter ?? "was empty, so this step could not go on."} ${ADVICE}`;
}

/** The node's plain reads of data, such as `deal.Account.Name`, and each one's beginnings. */
export function readsIn(node: Node | undefined): Expression[] {
  return (node ? expressionsOf(node) : []).flatMap((root) => [...walkExpression(root)]).filter(isRead);
}

function isRead(e: Expression): boolean {
  return e.kind === "name" || ((e.kind === "member" || e.kind === "index") && isRead(e.object));
}

function readInWords(node: Node, code: string): string | undefined {
  const read = readsIn(node).find((e) => e.kind !== "name" && printExpression(e) === code);
  return read && describeExpression(read);
}

function inputInWords(node: Node, catalog: Catalog, path: string): string | undefined {
  const value = node.kind === "step" ? inputAt(node.input, path) : undefined;
  if (node.kind !== "step" || !value) return undefined;
  const label = pathInWords(inputsOf(catalog, findStep(catalog, node.step), node.input), path).join(" › ");
  return `“${capitalize(label)}”${isRead(value) ? `, which is ${describeExpression(value)},` : ""}`;
}
