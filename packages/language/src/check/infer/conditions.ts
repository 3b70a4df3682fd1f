import { compare, isOrdering, type Ordering } from "../../evaluate/operators.ts";
import type { Expression, ExpressionOf } from "../../tree/expression.ts";
import { walkExpression } from "../../tree/expressions.ts";
import { soleNumber } from "../../types/arithmetic.ts";
import { equalTo, narrow, ofKind, ofNumbers, present, truthy } from "../../types/narrow.ts";
import { BOOLEAN, isNever, literalType, type Member, type Type } from "../../types/type.ts";
import { union, withoutEmpty } from "../../types/union.ts";
import type { Context } from "../context.ts";
import { both, NO_FACTS, type Facts } from "../flow/flow.ts";
import type { Binding } from "../flow/scope.ts";
import { checkEquality, type Side } from "../rules/comparison.ts";
import { checkFallback, checkTested } from "../rules/constant-condition.ts";
import { checkOrdering } from "../rules/operands.ts";
import { libraryName } from "./access.ts";
import { infer, inferSide } from "./infer.ts";
import { factsAbout } from "./references.ts";

/** An expression's type, and what is known where it is truthy and where it is not. */
export type Condition = { type: Type; whenTrue: Facts; whenFalse: Facts };

const MOST_ALIAS_DEPTH = 2;
const MOST_ALIAS_PARTS = 40;

const TYPEOF_KINDS: Record<string, Member["kind"][]> = {
  string: ["string"],
  number: ["number"],
  boolean: ["boolean"],
  undefined: ["undefined"],
  object: ["object", "array", "null"],
};

/** For an expression that is there only to be tested. */
export function inferTest(context: Context, test: Expression): Condition {
  checkTested(context, test);
  return inferCondition(context, test);
}

export function inferCondition(context: Context, e: Expression): Condition {
  if (e.kind === "unary" && e.operator === "!") {
    const { whenTrue, whenFalse } = inferTest(context, e.operand);
    return { type: BOOLEAN, whenTrue: whenFalse, whenFalse: whenTrue };
  }
  if (e.kind === "binary" && (e.operator === "&&" || e.operator === "||" || e.operator === "??"))
    return inferLogical(context, e);
  if (e.kind === "binary" && (e.operator === "===" || e.operator === "!==")) {
    const [left, right] = [inferSide(context, e.left), inferSide(context, e.right)];
    checkEquality(context, left, right);
    const facts = (holds: boolean): Facts =>
      both(equalityFacts(context, right, left, holds), equalityFacts(context, left, right, holds));
    return { type: BOOLEAN, whenTrue: facts(e.operator === "==="), whenFalse: facts(e.operator === "!==") };
  }
  if (e.kind === "binary" && (e.operator === "==" || e.operator === "!=")) {
    infer(context, e.left);
    const facts = (there: boolean): Facts => factsAbout(context, e.left, present(there));
    return { type: BOOLEAN, whenTrue: facts(e.operator === "!="), whenFalse: facts(e.operator === "==") };
  }
  if (e.kind === "binary" && isOrdering(e.operator)) return inferOrdering(context, e, e.operator);
  const type = infer(context, e);
  if (e.kind === "binary") return { type, whenTrue: NO_FACTS, whenFalse: NO_FACTS };
  const [whenTrue, whenFalse] = [truthFacts(context, e, true), truthFacts(context, e, false)];
  const alias =
    e.kind === "name" && context.aliasDepth < MOST_ALIAS_DEPTH ? context.scope.find(e.name)?.condition : undefined;
  if (!alias) return { type, whenTrue, whenFalse };
  const inner = inferAlias(context, alias);
  return { type, whenTrue: both(whenTrue, inner.whenTrue), whenFalse: both(whenFalse, inner.whenFalse) };
}

function inferLogical(context: Context, e: ExpressionOf<"binary">): Condition {
  const { flow } = context;
  if (e.operator === "??") checkFallback(context, e.left);
  else if (e.left.kind !== "binary") checkTested(context, e.left);
  const left = inferCondition(context, e.left);
  if (e.operator === "??") {
    const right = inferFallback(context, e);
    // With a falsy fallback, as in `flag ?? false`, a truthy result can only be the left side's.
    const whenTrue = isNever(narrow(right, [], truthy(true))) ? left.whenTrue : NO_FACTS;
    return { type: union([withoutEmpty(left.type), right]), whenTrue, whenFalse: NO_FACTS };
  }
  const isAnd = e.operator === "&&";
  const [goesOn, stops] = isAnd ? [left.whenTrue, left.whenFalse] : [left.whenFalse, left.whenTrue];
  const right = flow.assuming(goesOn, () => inferCondition(context, e.right));
  const type = union([narrow(left.type, [], truthy(!isAnd)), right.type]);
  const [whenTrue, whenFalse] = [both(goesOn, right.whenTrue), both(goesOn, right.whenFalse)];
  return isAnd
    ? { type, whenTrue, whenFalse: flow.join([stops, whenFalse]) }
    : { type, whenTrue: flow.join([stops, whenTrue]), whenFalse };
}

/** `a ?? b` as a value, where nothing needs to be learnt from it. */
export function inferCoalescing(context: Context, e: ExpressionOf<"binary">): Type {
  checkFallback(context, e.left);
  return union([withoutEmpty(infer(context, e.left)), inferFallback(context, e)]);
}

function inferFallback(context: Context, { left, right }: ExpressionOf<"binary">): Type {
  if (right.kind === "literal") return infer(context, right);
  return context.flow.assuming(factsAbout(context, left, present(false)), () => infer(context, right));
}

function inferOrdering(context: Context, e: ExpressionOf<"binary">, operator: Ordering): Condition {
  const [left, right] = [inferSide(context, e.left), inferSide(context, e.right)];
  checkOrdering(context, e, left, right);
  const [low, high] = [soleNumber(left.type), soleNumber(right.type)];
  const facts = (holds: boolean): Facts => {
    if (high !== undefined)
      return factsAbout(
        context,
        e.left,
        ofNumbers((value) => compare(operator, value, high) === holds),
      );
    if (low === undefined) return NO_FACTS;
    return factsAbout(
      context,
      e.right,
      ofNumbers((value) => compare(operator, low, value) === holds),
    );
  };
  return { type: BOOLEAN, whenTrue: facts(true), whenFalse: facts(false) };
}

function equalityFacts(context: Context, { expression }: Side, other: Side, holds: boolean): Facts {
  if (expression.kind !== "unary" || expression.operator !== "typeof")
    return factsAbout(context, expression, equalTo(other.type, holds));
  const name = other.expression.kind === "literal" ? String(other.expression.value) : "";
  return Object.hasOwn(TYPEOF_KINDS, name)
    ? factsAbout(context, expression.operand, ofKind(TYPEOF_KINDS[name]!, holds))
    : NO_FACTS;
}

function truthFacts(context: Context, e: Expression, holds: boolean): Facts {
  const [arg] = e.kind === "call" ? e.args : [];
  if (e.kind === "call" && arg && arg.kind !== "spread") {
    const name = libraryName(context, e.callee);
    if (name === "Array.isArray") return factsAbout(context, arg, ofKind(["array"], holds));
    if (name === "Boolean") return factsAbout(context, arg, truthy(holds));
    const options =
      e.callee.kind === "member" && e.callee.property === "includes" && e.callee.object.kind === "array"
        ? e.callee.object.items
        : [];
    if (holds && options.length > 0 && options.every((option) => option.kind === "literal")) {
      return factsAbout(context, arg, equalTo(union(options.map(({ value }) => literalType(value))), true));
    }
  }
  return factsAbout(context, e, truthy(holds));
}

/** Goes through a named condition again, in its own scope and in silence, with what is known now. */
function inferAlias(context: Context, { expression, scope }: NonNullable<Binding["condition"]>): Condition {
  const silence = { observer: undefined, report: () => undefined, isFull: () => true };
  return inferCondition(
    Object.assign(Object.create(context) as Context, silence, { scope, aliasDepth: context.aliasDepth + 1 }),
    expression,
  );
}

/** Whether a constant with this value can stand for it in a condition: it is a short test, and reads no variable. */
export function canAlias(context: Context, expression: Expression): boolean {
  if (expression.kind !== "binary" && expression.kind !== "unary" && expression.kind !== "call") return false;
  if (expression.kind === "binary" && !["&&", "||", "===", "!==", "==", "!="].includes(expression.operator))
    return false;
  if (expression.kind === "call" && !/^(Boolean|Array.isArray)$/.test(libraryName(context, expression.callee) ?? ""))
    return false;
  let parts = 0;
  for (const part of walkExpression(expression)) {
    if (++parts > MOST_ALIAS_PARTS || (part.kind === "name" && context.scope.find(part.name)?.variable)) return false;
  }
  return true;
}
