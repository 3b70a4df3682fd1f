import { childLists } from "./nodes.ts";
import type { Node } from "./workflow.ts";

/** Past any of these a workflow is refused, before work that grows with its size begins. */
export const LIMITS = {
  sourceCharacters: 2_000_000,
  /** Steps and blocks. */
  nodes: 5000,
  /** Blocks within blocks. */
  blockDepth: 64,
  /** Parts within parts of one expression. Each operator of a chain counts as a level. */
  expressionDepth: 200,
} as const;

const LIMIT_MESSAGES: Record<keyof typeof LIMITS, string> = {
  sourceCharacters:
    "The workflow is longer than # characters. Fetch large data in a step, or split the workflow with workflows.call.",
  nodes: "The workflow has more than # steps and blocks. Split it, and join the parts with workflows.call.",
  blockDepth:
    "Blocks are nested more than # levels deep. Return early, or move the inner ones to a workflow of their own.",
  expressionDepth: "An expression is nested more than # levels deep. Give its parts names with const.",
};

export function limitMessage(limit: keyof typeof LIMITS): string {
  return LIMIT_MESSAGES[limit].replace("#", String(LIMITS[limit]).replace(/\B(?=(\d{3})+$)/g, ","));
}

/** The limit of size or nesting that these nodes are past, if any. */
export function passedLimit(nodes: readonly Node[]): "nodes" | "blockDepth" | undefined {
  let count = 0;
  let level = nodes;
  for (let depth = 0; level.length > 0; depth++) {
    if ((count += level.length) > LIMITS.nodes) return "nodes";
    if (depth > LIMITS.blockDepth) return "blockDepth";
    const next: Node[] = [];
    for (const node of level) for (const list of childLists(node)) for (const child of list.nodes) next.push(child);
    level = next;
  }
  return undefined;
}
