import type { Context } from "../context.ts";
import type { Binding } from "../flow/scope.ts";

/** Only a `let` can be assigned, and only by the code that runs in order with it. */
export function checkAssignable(context: Context, { name, node, variable, concurrency }: Binding): boolean {
  if (concurrency < context.concurrency) {
    const message = `"${name}" is shared by branches that run at the same time, so assigning to it here is a race. Return the value from each or parallel instead, or use for (const item of list).`;
    context.report({ code: "race", message });
    return false;
  }
  if (variable) return true;
  const edits =
    node?.kind === "value"
      ? [{ op: "update" as const, id: node.id, node: { ...node, variable: true as const } }]
      : undefined;
  context.report({
    code: "unsupported-syntax",
    message: `"${name}" is a constant, so it cannot be assigned. ${edits ? "Declare it with let." : `Copy it into a variable first: let copy = ${name}.`}`,
    fix: edits && { title: `Make "${name}" a variable`, edits },
  });
  return false;
}
