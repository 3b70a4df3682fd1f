import type { Arithmetic } from "../../evaluate/operators.ts";
import type { ExpressionOf } from "../../tree/expression.ts";
import { resultOfArithmetic } from "../../types/arithmetic.ts";
import { describeType } from "../../types/describe.ts";
import { ANY, FAILED, isFailed, membersOf, NUMBER, STRING, type Member, type Type } from "../../types/type.ts";
import { withoutEmpty } from "../../types/union.ts";
import type { Context } from "../context.ts";
import { brief } from "../place.ts";
import type { Side } from "./comparison.ts";
import { conversionAdvice, conversionFor } from "./conversions.ts";
import { checkJoinedText } from "./joined-text.ts";
import { requirePresent } from "./maybe-empty.ts";

const isOnly = (type: Type, kind: Member["kind"]): boolean =>
  membersOf(withoutEmpty(type)).every((member) => member.kind === kind);
const isText = (type: Type): boolean => isOnly(type, "string") && membersOf(withoutEmpty(type)).length > 0;

/** Says whether the operand is of that kind, or may be. */
export function requireKind(
  context: Context,
  { expression, type }: Side,
  wanted: Type & Member,
  operator: string,
): boolean {
  if (type.kind === wanted.kind || type.kind === "any") return true;
  if (isOnly(type, wanted.kind))
    return !isFailed(requirePresent(context, expression, type, `be used with ${operator}`));
  const isTime = membersOf(type).some(
    (member) => member.kind === "string" && member.schema?.format?.startsWith("date"),
  );
  const advice = isTime ? "For times, use dates.diff or dates.add." : conversionAdvice(type, wanted);
  const message = `${operator} needs ${describeType(wanted)} here, but ${brief(expression, "this")} is ${describeType(type)}. ${advice}`;
  context.report({ code: "type-mismatch", at: expression, message, fix: conversionFor(expression, type, wanted) });
  return false;
}

export function checkArithmetic(context: Context, operator: Arithmetic, left: Side, right: Side): Type {
  return requireKind(context, left, NUMBER, operator) && requireKind(context, right, NUMBER, operator)
    ? resultOfArithmetic(operator, left.type, right.type)
    : FAILED;
}

export function checkPlus(context: Context, left: Side, right: Side): Type {
  if (isFailed(left.type) || isFailed(right.type)) return FAILED;
  if (isText(left.type) || isText(right.type)) {
    for (const { expression, type } of [left, right]) checkJoinedText(context, expression, type);
    return STRING;
  }
  if (left.type.kind === "any" || right.type.kind === "any") return ANY;
  const list = [left, right].find(({ type }) => type.kind === "array");
  if (!list) return checkArithmetic(context, "+", left, right);
  context.report({
    code: "type-mismatch",
    at: list.expression,
    message: "+ does not join lists. Write [...first, ...second], or [...list, item].",
  });
  return FAILED;
}

/** Both sides are numbers, or both are texts. */
export function checkOrdering(context: Context, { operator }: ExpressionOf<"binary">, left: Side, right: Side): void {
  const known = [left, right].filter(({ type }) => type.kind !== "any");
  const guide = known.find(({ expression }) => expression.kind !== "literal") ?? known[0];
  const wanted = guide && isText(guide.type) && known.every(({ type }) => isText(type)) ? STRING : NUMBER;
  if (requireKind(context, left, wanted, operator)) requireKind(context, right, wanted, operator);
}
