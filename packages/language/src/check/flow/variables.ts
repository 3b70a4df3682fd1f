import { walkNodes } from "../../tree/nodes.ts";
import type { AssignNode, Node, ValueNode } from "../../tree/workflow.ts";
import { typeOfSchema } from "../../types/from-schema.ts";
import { generalise, mapMembers, widen } from "../../types/parts.ts";
import { FAILED, isScalar, membersOf, type Type } from "../../types/type.ts";
import { filterMembers } from "../../types/union.ts";
import type { Context } from "../context.ts";
import { expectType } from "../fit/expect.ts";
import { canAlias } from "../infer/conditions.ts";
import { infer } from "../infer/infer.ts";
import { referenceOf } from "../infer/references.ts";
import { checkAnnotated } from "../rules/annotation-needed.ts";
import { checkAssignable } from "../rules/assignment.ts";
import { checkFilledIn } from "../rules/unfilled.ts";
import { resolveName } from "../rules/unknown-name.ts";
import type { Binding } from "./scope.ts";
import { define } from "./statements.ts";

export function checkValue(context: Context, node: ValueNode): void {
  const usable =
    node.type !== undefined ||
    (checkFilledIn(context, node.value, "Give this value something to hold.") && checkAnnotated(context, node));
  if (!usable) return define(context, node, FAILED);
  const namesBefore = context.names.size;
  const value = infer(context, node.value);
  const declared = node.type ? typeOfSchema(node.type) : node.variable ? generalise(value) : value;
  define(context, node, declared);
  const binding = context.scope.own.get(node.name)!;
  if (binding.node !== node) return;
  if (node.type) store(context, node, binding, value, context.names.size > namesBefore);
  else if (node.variable)
    context.flow.set(
      binding,
      mapMembers(value, (member) =>
        isScalar(member) || context.names.size > namesBefore ? widen(member) : held(declared, member),
      ),
    );
  else if (canAlias(context, node.value)) binding.condition = { expression: node.value, scope: context.scope };
  else {
    const origin = referenceOf(context, node.value);
    if (origin && !origin.binding.variable && origin.binding !== binding) binding.origin = origin;
  }
}

export function checkAssignment(context: Context, node: AssignNode): void {
  const binding = resolveName(context, node.name);
  const namesBefore = context.names.size;
  const value = infer(context, node.value);
  if (binding && checkAssignable(context, binding))
    store(context, node, binding, value, context.names.size > namesBefore);
}

function store(
  context: Context,
  node: ValueNode | AssignNode,
  binding: Binding,
  value: Type,
  holdsNames: boolean,
): void {
  const before = context.counts.error;
  const declared = binding.type;
  expectType(context, node.value, value, declared, { label: `the value of ${node.name}` });
  if (context.counts.error > before || (value.kind === "any" && value.failed)) return context.flow.set(binding, FAILED);
  context.flow.set(
    binding,
    mapMembers(value, (member) => (holdsNames ? keepingNames(declared, member) : held(declared, member))),
  );
}

/** What a variable is known to hold once it has been given a value of this kind. */
function held(declared: Type, value: Type): Type {
  if (declared.kind === "any" || value.kind === "any") return declared;
  const alike = filterMembers(declared, ({ kind }) => kind === value.kind);
  if (membersOf(alike).length === 0 || !isScalar(value) || !isScalar(alike)) return alike;
  if (!alike.values) return value.written || value.schema ? widen(value) : alike;
  return value.values ? { ...alike, values: value.values, base: alike } : alike;
}

/** An annotation would hide which `named(…)` is where, and each must be followed to its lookup. */
function keepingNames(declared: Type, value: Type): Type {
  const rest = membersOf(declared).find((member) => member.kind === "object")?.rest;
  return value.kind === "object" && rest ? { ...value, rest } : widen(value);
}

/** Code that may run again, or stop anywhere, can leave its variables holding anything that they may. */
export function forgetAssigned(context: Context, nodes: readonly Node[]): void {
  for (const node of walkNodes(nodes)) {
    const binding = node.kind === "assign" ? context.scope.find(node.name) : undefined;
    if (binding?.variable && !binding.pending) context.flow.set(binding, binding.type);
  }
}
