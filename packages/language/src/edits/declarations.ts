import { walkExpression } from "../tree/expressions.ts";
import { isIdentifier } from "../tree/identifiers.ts";
import { expressionsOf } from "../tree/nodes.ts";
import type { Node, Workflow } from "../tree/workflow.ts";
import type { Slot } from "./edit.ts";
import { positionsOf } from "./positions.ts";

/** A declaration with one of these names would hide part of the language. */
const LIBRARY_NAMES = new Set(
  `Array Boolean Error Infinity JSON Math NaN Number Object String dates each encodeURIComponent literal named now numbers
   parallel parseFloat parseInt raw triggers workflow`.split(/\s+/),
);

export function isLibraryName(name: string): boolean {
  return LIBRARY_NAMES.has(name);
}

/** The name that a node declares in the list that holds it. */
export function declaredName(node: Node): string | undefined {
  return node.kind !== "assign" && "name" in node ? node.name : undefined;
}

/** The names that a block gives to one of its lists. */
export function parametersOf(node: Node, slot: Slot): string[] {
  if (node.kind === "for") return [node.item];
  if (node.kind === "each") return node.index ? [node.item, node.index] : [node.item];
  return node.kind === "try" && slot === "handler" && node.error ? [node.error] : [];
}

export function eventNameOf(workflow: Workflow): string {
  return workflow.eventName ?? "trigger";
}

/** Every name that the workflow declares or uses, the apps of its steps included. */
export function namesIn(workflow: Workflow): Set<string> {
  const names = new Set([eventNameOf(workflow)]);
  for (const { node } of positionsOf(workflow).values()) {
    if ("name" in node && node.name) names.add(node.name);
    if (node.kind === "step") names.add(node.step.split(".")[0]!);
    for (const name of parametersOf(node, node.kind === "try" ? "handler" : "body")) names.add(name);
    for (const root of expressionsOf(node)) {
      for (const part of walkExpression(root)) {
        if (part.kind === "name") names.add(part.name);
        if (part.kind === "arrow") for (const name of part.params.flat()) names.add(name);
      }
    }
  }
  return names;
}

/** A free name made from any words: "Find user" gives `findUser`, then `findUser2`. */
export function freshName(words: string, taken: ReadonlySet<string>): string {
  const parts = words.match(/[\p{L}\p{N}]+/gu) ?? [];
  const joined = parts.map((part, at) => (at > 0 ? part[0]!.toUpperCase() : part[0]!.toLowerCase()) + part.slice(1));
  const stem = joined.join("").replace(/^\p{N}+|\p{N}+$/gu, "") || "result";
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}${count}`;
    if (isIdentifier(name) && !isLibraryName(name) && !taken.has(name)) return name;
  }
}
