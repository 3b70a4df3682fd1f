import type { Expression } from "../tree/expression.ts";
import { walkExpression } from "../tree/expressions.ts";
import { expressionsOf, walkNodes } from "../tree/nodes.ts";
import type { Workflow } from "../tree/workflow.ts";

/** What every SDK exports besides its apps, in the order in which they are imported. */
export const SDK_NAMES = [
  "workflow",
  "triggers",
  "named",
  "raw",
  "literal",
  "each",
  "parallel",
  "now",
  "dates",
  "numbers",
];

/** The names that the printed code takes from the SDK. */
export function importsOf(workflow: Workflow): string[] {
  const own = new Set(workflow.trigger ? ["workflow", "triggers"] : ["workflow"]);
  const apps = new Set<string>();
  const expressions: (Expression | undefined)[] = [workflow.trigger?.input, workflow.oneAtATime];
  for (const node of walkNodes(workflow.steps)) {
    if (node.kind === "step") apps.add(node.step.split(".")[0]!);
    if (node.kind === "each" || node.kind === "parallel") own.add(node.kind);
    expressions.push(...expressionsOf(node));
  }
  for (const expression of expressions) {
    for (const part of expression ? walkExpression(expression) : []) {
      if (part.kind === "named" || part.kind === "raw") own.add(part.kind);
      if (part.kind === "verbatim") own.add("literal");
      if (part.kind === "code") for (const app of appsAwaitedIn(part.source)) apps.add(app);
      const callee = part.kind === "call" && (part.callee.kind === "member" ? part.callee.object : part.callee);
      if (callee && callee.kind === "name" && ["now", "dates", "numbers"].includes(callee.name)) own.add(callee.name);
    }
  }
  return [...new Set([...SDK_NAMES.filter((name) => own.has(name)), ...[...apps].sort()])];
}

/** A name that is only ever followed by a dot is not one that the code declares. Only editors rely on this. */
function appsAwaitedIn(source: string): string[] {
  const declared = new Set(source.replace(/"[^"\n]*"/g, "").match(/(?<![\w$.])[a-z]\w*(?![\w.:])/g));
  return Array.from(source.matchAll(/\bawait ([a-z]\w*)\.\w+\(/g), (call) => call[1]!).filter(
    (name) => !declared.has(name),
  );
}
