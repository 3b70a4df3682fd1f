import type { ExpressionOf } from "../../tree/expression.ts";
import { describeType } from "../../types/describe.ts";
import { generalise, mapMembers, widen } from "../../types/parts.ts";
import {
  ANY,
  BOOLEAN,
  FAILED,
  isFailed,
  isScalar,
  listOf,
  NUMBER,
  STRING,
  UNDEFINED,
  type ListType,
  type Type,
} from "../../types/type.ts";
import { union } from "../../types/union.ts";
import type { Context } from "../context.ts";
import { expectType } from "../fit/expect.ts";
import { checkEquality } from "../rules/comparison.ts";
import { checkJoinedText } from "../rules/joined-text.ts";
import { checkArguments, checkArity, inferCallback, type Call } from "./arguments.ts";
import { infer } from "./infer.ts";

const flatten = (type: Type): Type => mapMembers(type, (member) => (member.kind === "array" ? member.item() : member));

const mapped = (item: Type): Type => (isFailed(item) ? FAILED : listOf(widen(item)));

export function inferListMethod(context: Context, call: Call, callee: ExpressionOf<"member">, list: ListType): Type {
  const name = callee.property;
  const item = list.item();
  const plain = (required: number, params: Type[], rest?: Type): Type[] =>
    checkArguments(context, call, name, { required, params, rest }) ?? [FAILED];
  const callback = (): { result: Type; kept: Type } =>
    checkArity(context, call, name, 1, 1)
      ? inferCallback(context, call, name, [item, NUMBER, listOf(item)])
      : { result: FAILED, kept: FAILED };
  switch (name) {
    case "includes":
    case "indexOf":
    case "lastIndexOf":
      checkSought(context, call, callee, list);
      return name === "includes" ? BOOLEAN : NUMBER;
    case "join":
      plain(0, [STRING]);
      checkJoinedText(context, callee.object, listOf(item));
      return STRING;
    case "slice":
      plain(0, [NUMBER, NUMBER]);
      return listOf(item);
    case "concat":
      return listOf(union([item, ...plain(0, [], ANY).map((type) => widen(flatten(type)))]));
    case "at":
      plain(1, [NUMBER]);
      return union([item, UNDEFINED]);
    case "flat":
      return listOf(plain(0, [NUMBER]).length > 0 ? ANY : flatten(item));
    case "toReversed":
      plain(0, []);
      return listOf(item);
    case "map":
      return mapped(callback().result);
    case "flatMap":
      return mapped(flatten(callback().result));
    case "filter":
      return listOf(callback().kept);
    case "find":
    case "findLast":
      return union([callback().kept, UNDEFINED]);
    case "toSorted":
      checkSorting(context, call, item);
      return listOf(item);
    case "reduce":
      return inferReduce(context, call, item);
    default:
      callback();
      return name.endsWith("Index") ? NUMBER : BOOLEAN;
  }
}

/** Looking for a value is comparing with it, so `["Open", "Clsoed"].includes(status)` is caught too. */
function checkSought(context: Context, call: Call, callee: ExpressionOf<"member">, list: ListType): void {
  const [arg, from] = call.args;
  if (!checkArity(context, call, callee.property, 1, 2) || !arg || arg.kind === "spread") return;
  if (from && from.kind !== "spread")
    expectType(context, from, infer(context, from), NUMBER, { label: "the position to start from" });
  const sought = { expression: arg, type: infer(context, arg) };
  const items = callee.object.kind === "array" ? callee.object.items : undefined;
  const listsOptions = list.elements && !list.schema && arg.kind !== "literal";
  if (!listsOptions)
    return checkEquality(
      context,
      { expression: { kind: "index", object: callee.object, index: { kind: "name", name: "i" } }, type: list.item() },
      sought,
    );
  const before = context.counts.error;
  for (const [index, type] of list.elements!.entries()) {
    const written = items?.[index];
    if (context.counts.error === before)
      checkEquality(context, sought, {
        expression: written && written.kind !== "spread" ? written : callee.object,
        type,
      });
  }
}

function checkSorting(context: Context, call: Call, item: Type): void {
  const [callback] = call.args;
  if (!checkArity(context, call, "toSorted", 0, 1)) return;
  if (!callback) {
    if (item.kind !== "object") return;
    return void context.report({
      code: "type-mismatch",
      at: call.callee,
      message:
        "Objects have no order of their own. Say how to sort them, as in toSorted((a, b) => a.amount - b.amount).",
    });
  }
  const { result } = inferCallback(context, call, "toSorted", [item, item]);
  if (result.kind === "any" || result.kind === "number" || result.kind === "union") return;
  const message = `The function of toSorted must give a number, but gives ${describeType(result)}. Write a - b for numbers, or a.localeCompare(b) for texts.`;
  context.report({ code: "type-mismatch", at: callback, message });
}

function inferReduce(context: Context, call: Call, item: Type): Type {
  const [callback, start] = call.args;
  if (!checkArity(context, call, "reduce", 1, 2) || start?.kind === "spread") return FAILED;
  const first = start ? widen(infer(context, start)) : item;
  const total = isFailed(first) ? first : generalise(first);
  const { result } = inferCallback(context, call, "reduce", [total, item, NUMBER, listOf(item)]);
  if (isFailed(result)) return FAILED;
  if (!isScalar(total) || callback?.kind !== "arrow")
    return total.kind === "array" || result.kind === "any" ? result : union([total, result]);
  const before = context.counts.error;
  expectType(context, callback.body, result, { kind: total.kind }, { label: "the running total of reduce" });
  return context.counts.error > before ? FAILED : { kind: total.kind };
}
