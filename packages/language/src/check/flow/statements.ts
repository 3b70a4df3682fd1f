import { declaredName } from "../../edits/declarations.ts";
import type { Expression } from "../../tree/expression.ts";
import type { IfNode, Node, TryNode } from "../../tree/workflow.ts";
import { widen } from "../../types/parts.ts";
import { FAILED, objectOf, STRING, UNDEFINED, type Type } from "../../types/type.ts";
import type { Context } from "../context.ts";
import { inferTest } from "../infer/conditions.ts";
import { infer } from "../infer/infer.ts";
import { checkNotHidden } from "../rules/hidden-name.ts";
import { checkJoinedText } from "../rules/joined-text.ts";
import { checkFilledIn } from "../rules/unfilled.ts";
import { reportUnreachable } from "../rules/unreachable.ts";
import { checkEach, checkParallel } from "./concurrent.ts";
import { checkStep } from "./entries.ts";
import type { Facts } from "./flow.ts";
import { checkFor, checkJump, checkWhile } from "./loops.ts";
import { checkAssignment, checkValue, forgetAssigned } from "./variables.ts";

const CAUGHT = objectOf([
  ["message", STRING],
  ["step", STRING],
]);

/** Checks a list of nodes in the present scope. Says whether a run can come out at its end. */
export function checkNodes(context: Context, nodes: readonly Node[]): boolean {
  const block = context.node;
  for (const node of nodes) declare(context, node);
  let ender: Node | undefined;
  let reported = false;
  for (const node of nodes) {
    context.node = node;
    context.observer?.node?.(context);
    if (ender && !reported) reportUnreachable(context, ender);
    reported ||= ender !== undefined;
    if (!checkNode(context, node)) ender ??= node;
  }
  context.node = block;
  return ender === undefined;
}

/** Checks a block's list in a scope of its own, and leaves what is known as it was. Gives what holds at its end, if a run gets there. */
export function checkBranch(
  context: Context,
  nodes: readonly Node[],
  from: number,
  prepare?: () => void,
): Facts | undefined {
  const mark = context.flow.mark();
  const completes = context.nested(() => {
    prepare?.();
    return checkNodes(context, nodes);
  });
  const facts = completes ? context.flow.since(from) : undefined;
  context.flow.rewind(mark);
  return facts;
}

/** Goes on from wherever one of the paths ends. Says whether any does. */
export function rejoin(context: Context, paths: (Facts | undefined)[]): boolean {
  const open = paths.filter((facts) => facts !== undefined);
  context.flow.apply(context.flow.join(open));
  return open.length > 0;
}

/** As in TypeScript, a name belongs to its whole block, though it cannot be used above its statement. */
function declare(context: Context, node: Node): void {
  const name = declaredName(node);
  if (name === undefined) return;
  if (context.scope.own.has(name)) {
    context.node = node;
    return void context.report({
      code: "syntax",
      message: `Something else here is already called "${name}". Rename one of them.`,
    });
  }
  const variable = node.kind === "value" && node.variable;
  context.scope.own.set(name, {
    name,
    type: FAILED,
    nodeId: node.id,
    node,
    pending: true,
    variable,
    concurrency: context.concurrency,
  });
}

export function define(context: Context, node: Node & { name?: string }, type: Type): void {
  const binding = node.name === undefined ? undefined : context.scope.own.get(node.name);
  if (!binding) return;
  binding.type = binding.node === node ? type : FAILED;
  binding.pending = false;
}

function checkNode(context: Context, node: Node): boolean {
  switch (node.kind) {
    case "step":
      define(context, node, checkStep(context, node));
      return true;
    case "value":
      checkValue(context, node);
      return true;
    case "assign":
      checkAssignment(context, node);
      return true;
    case "each":
      define(context, node, checkEach(context, node));
      return true;
    case "parallel":
      define(context, node, checkParallel(context, node));
      return true;
    case "if":
      return checkIf(context, node);
    case "for":
      return checkFor(context, node);
    case "while":
      return checkWhile(context, node);
    case "try":
      return checkTry(context, node);
    case "return":
      context.results.push(node.value ? widen(infer(context, node.value)) : UNDEFINED);
      return false;
    case "throw":
      checkThrow(context, node.message);
      return false;
    case "break":
    case "continue":
      return checkJump(context, node);
  }
}

function checkThrow(context: Context, message: Expression): void {
  checkNotHidden(context, "Error");
  if (checkFilledIn(context, message, "Write the message that the failure shows."))
    checkJoinedText(context, message, infer(context, message));
}

function checkIf(context: Context, node: IfNode): boolean {
  const { flow } = context;
  const start = flow.mark();
  const paths: (Facts | undefined)[] = [];
  for (const { condition, body } of node.branches) {
    checkFilledIn(context, condition, "Choose what this branch checks.");
    const { whenTrue, whenFalse } = inferTest(context, condition);
    paths.push(checkBranch(context, body, start, () => flow.apply(whenTrue)));
    flow.apply(whenFalse);
  }
  paths.push(checkBranch(context, node.otherwise, start));
  flow.rewind(start);
  return rejoin(context, paths);
}

function checkTry(context: Context, node: TryNode): boolean {
  const start = context.flow.mark();
  const succeeded = checkBranch(context, node.body, start);
  const recovered = checkBranch(context, node.handler, start, () => {
    forgetAssigned(context, node.body);
    if (node.error !== undefined) context.declareParameter(node.error, CAUGHT);
  });
  return rejoin(context, [succeeded, recovered]);
}
