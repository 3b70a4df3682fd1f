import { printExpression } from "../../print/expression.ts";
import type { Expression } from "../../tree/expression.ts";
import { narrow, present, type PathStep, type Sieve } from "../../types/narrow.ts";
import { ANY, isNever, type Type } from "../../types/type.ts";
import type { Context } from "../context.ts";
import { both, NO_FACTS, type Facts } from "../flow/flow.ts";
import type { Binding, Reference } from "../flow/scope.ts";
import { readAnyKey } from "./access.ts";

/** What follows about names from knowing that an expression's value passes the sieve. */
export function factsAbout(context: Context, expression: Expression, sieve: Sieve): Facts {
  const reference = referenceOf(context, expression);
  if (!reference) {
    // Of `text?.trim()` nothing can be kept but this: if the chain gave a value, its start was there.
    const link = expression.kind === "call" ? expression.callee : expression;
    const chained = link.kind === "member" || link.kind === "index";
    return chained && isNever(sieve({ kind: "undefined" }))
      ? factsAbout(context, link.object, present(true))
      : NO_FACTS;
  }
  const { origin } = reference.binding;
  const own = factAbout(context, reference, sieve);
  if (!origin) return own;
  return both(own, factAbout(context, { binding: origin.binding, path: [...origin.path, ...reference.path] }, sieve));
}

function factAbout({ flow }: Context, { binding, path }: Reference, sieve: Sieve): Facts {
  const before = flow.typeOf(binding);
  const after = narrow(before, path, sieve);
  return after === before ? NO_FACTS : new Map<Binding, Type>().set(binding, after);
}

export function referenceOf(context: Context, expression: Expression): Reference | undefined {
  const path: PathStep[] = [];
  let e = expression;
  for (; e.kind === "member" || e.kind === "index"; e = e.object) {
    const step = stepOf(context, e);
    if (!step) return undefined;
    path.push(step);
  }
  const binding = e.kind === "name" ? context.scope.find(e.name) : undefined;
  return binding && !binding.pending ? { binding, path: path.reverse() } : undefined;
}

/** A key under which to remember what is known of `table[index]`. */
export function dynamicKey(context: Context, index: Expression): string | undefined {
  let root = index;
  while (root.kind === "member") root = root.object;
  const binding = root.kind === "name" ? context.scope.find(root.name) : undefined;
  return binding && !binding.variable ? `[${binding.nodeId} ${printExpression(index)}]` : undefined;
}

function stepOf(context: Context, e: Expression): PathStep | undefined {
  if (e.kind === "member") return { key: e.property, optional: e.optional === true };
  if (e.kind !== "index") return undefined;
  const optional = e.optional === true;
  if (e.index.kind === "literal") return { key: String(e.index.value), optional };
  const key = dynamicKey(context, e.index);
  return key === undefined ? undefined : { key, optional, read: (member) => readAnyKey(member, ANY) };
}
