import type { ForNode, JumpNode, Node, WhileNode } from "../../tree/workflow.ts";
import { FAILED } from "../../types/type.ts";
import type { Context } from "../context.ts";
import { inferTest } from "../infer/conditions.ts";
import { inferItems } from "../infer/containers.ts";
import { checkFilledIn } from "../rules/unfilled.ts";
import { NO_FACTS, type Facts } from "./flow.ts";
import { checkBranch, rejoin } from "./statements.ts";
import { forgetAssigned } from "./variables.ts";

export function checkFor(context: Context, node: ForNode): boolean {
  const item = context.nested(() => {
    // In `for (const a of a)`, the list would be the loop's own item.
    context.scope.own.set(node.item, {
      name: node.item,
      type: FAILED,
      nodeId: node.id,
      node,
      pending: true,
      concurrency: 0,
    });
    return checkFilledIn(context, node.list, "Choose the list to go through.")
      ? inferItems(context, node.list, "be looped over")
      : FAILED;
  });
  forgetAssigned(context, node.body);
  const exits = context.nested(() => {
    context.declareParameter(node.item, item);
    return checkRounds(context, node.body, NO_FACTS);
  });
  return rejoin(context, [NO_FACTS, ...exits]);
}

export function checkWhile(context: Context, node: WhileNode): boolean {
  const { condition, body } = node;
  forgetAssigned(context, body);
  checkFilledIn(context, condition, "Choose what keeps this loop going.");
  const { whenTrue, whenFalse } = inferTest(context, condition);
  const endless = condition.kind === "literal" && condition.value === true;
  return rejoin(context, [endless ? undefined : whenFalse, ...checkRounds(context, body, whenTrue)]);
}

/** Gives what holds at each `break`. */
function checkRounds(context: Context, body: Node[], entry: Facts): Facts[] {
  const outer = context.loop;
  const loop = (context.loop = { mark: context.flow.mark(), exits: [] });
  checkBranch(context, body, loop.mark, () => context.flow.apply(entry));
  context.loop = outer;
  return loop.exits;
}

export function checkJump(context: Context, { kind }: JumpNode): boolean {
  const { loop, flow } = context;
  if (loop && kind === "break") loop.exits.push(flow.since(loop.mark));
  if (!loop)
    context.report({
      code: "syntax",
      message: `${kind} works only inside for and while. Move it into such a loop, or use return.`,
    });
  return !loop;
}
