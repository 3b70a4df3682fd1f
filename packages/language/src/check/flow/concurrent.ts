import type { EachNode, Node, ParallelNode } from "../../tree/workflow.ts";
import { FAILED, listOf, NUMBER, objectOf, UNDEFINED, type Type } from "../../types/type.ts";
import { union } from "../../types/union.ts";
import type { Context } from "../context.ts";
import { inferItems } from "../infer/containers.ts";
import { checkNotHidden } from "../rules/hidden-name.ts";
import { checkFilledIn } from "../rules/unfilled.ts";
import { checkBranch } from "./statements.ts";

export function checkEach(context: Context, node: EachNode): Type {
  checkNotHidden(context, "each");
  const filled = checkFilledIn(context, node.list, "Choose the list to go through.");
  const item = filled ? inferItems(context, node.list, "be looped over") : FAILED;
  return listOf(
    checkCallback(context, node.body, () => {
      context.declareParameter(node.item, item);
      if (node.index !== undefined) context.declareParameter(node.index, NUMBER);
    }),
  );
}

export function checkParallel(context: Context, node: ParallelNode): Type {
  checkNotHidden(context, "parallel");
  const results = new Map<string, Type>();
  for (const lane of node.lanes) {
    if (results.has(lane.name))
      context.report({ code: "syntax", at: lane, message: `Two branches are called "${lane.name}". Rename one.` });
    results.set(lane.name, checkCallback(context, lane.body));
  }
  return objectOf(results);
}

/** Gives the type of what the callback returns. */
function checkCallback(context: Context, body: Node[], declareParameters?: () => void): Type {
  const { results: outerResults, loop } = context;
  const results: Type[] = (context.results = []);
  context.loop = undefined;
  context.concurrency++;
  if (checkBranch(context, body, context.flow.mark(), declareParameters)) results.push(UNDEFINED);
  context.concurrency--;
  context.loop = loop;
  context.results = outerResults;
  return results.length > 0 ? union(results) : FAILED;
}
