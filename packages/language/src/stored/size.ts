import { printWorkflow } from "../print/workflow.ts";
import { toExpression } from "../tree/constants.ts";
import type { Expression } from "../tree/expression.ts";
import { childExpressions } from "../tree/expressions.ts";
import { limitMessage, LIMITS, passedLimit } from "../tree/limits.ts";
import { expressionsOf, walkNodes } from "../tree/nodes.ts";
import type { Workflow } from "../tree/workflow.ts";

// As JSON, a level of blocks takes up to four levels, and a level of an expression three.
const MOST_JSON_DEPTH = 4 * LIMITS.blockDepth + 3 * LIMITS.expressionDepth + 10;

/** Whether data that claims to be a tree is too deep or large to be one. Cycles count as depth. */
export function bulkProblem(data: unknown): string | undefined {
  let parts = 0;
  let level = [data];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MOST_JSON_DEPTH) return `${limitMessage("blockDepth")} Or: ${limitMessage("expressionDepth")}`;
    const next: unknown[] = [];
    for (const part of level) {
      for (const child of typeof part === "object" && part !== null ? Object.values(part) : []) {
        if (typeof child === "object") next.push(child);
      }
      if (parts + next.length > LIMITS.sourceCharacters) return limitMessage("sourceCharacters");
    }
    parts += next.length;
    level = next;
  }
  return undefined;
}

/** The limit that a well-formed tree is past, if any. These are the limits that its code would meet. */
export function sizeProblem(workflow: Workflow): string | undefined {
  const nodes = [...workflow.steps, ...workflow.loose];
  const limit = passedLimit(nodes);
  if (limit) return limitMessage(limit);
  let level: Expression[] = [...walkNodes(nodes)].flatMap((node) =>
    node.kind === "step" ? childExpressions(node.input) : expressionsOf(node),
  );
  level = level.concat(
    workflow.trigger ? childExpressions(workflow.trigger.input) : [],
    workflow.oneAtATime ?? [],
    workflow.tests.map((test) => toExpression(test)),
  );
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > LIMITS.expressionDepth) return limitMessage("expressionDepth");
    level = level.flatMap(childExpressions);
  }
  return printWorkflow({ ...workflow, steps: nodes }).length > LIMITS.sourceCharacters
    ? limitMessage("sourceCharacters")
    : undefined;
}
