import type { Node } from "../../tree/workflow.ts";
import type { Context } from "../context.ts";

const REASONS: Partial<Record<Node["kind"], string>> = {
  if: "every branch of the if above it ends with return, throw, break or continue",
  try: "both paths of the try above it end with return, throw, break or continue",
  while: "the loop above it has no break",
};

/** About the first node after the one that no run gets past. */
export function reportUnreachable(context: Context, ender: Node): void {
  const reason = REASONS[ender.kind] ?? `it comes after ${ender.kind}`;
  context.report({ code: "unreachable", message: `This can never run, because ${reason}. Move it up, or remove it.` });
}

export function checkLooseNodes(context: Context): void {
  for (const node of context.workflow.loose) {
    context.node = node;
    const severity = context.options.publish ? "error" : "warning";
    context.report({
      code: "unreachable",
      severity,
      message: "This is not connected to the workflow, so it would never run. Connect it, or remove it.",
    });
  }
  context.node = undefined;
}
