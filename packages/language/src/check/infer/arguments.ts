import { FUNCTIONS, type Signature } from "../../library/functions.ts";
import type { Expression, ExpressionOf } from "../../tree/expression.ts";
import { typeOfSchema } from "../../types/from-schema.ts";
import { mapMembers, partOf } from "../../types/parts.ts";
import { ANY, BOOLEAN, FAILED, isFailed, membersOf, NUMBER, STRING, UNDEFINED, type Type } from "../../types/type.ts";
import { narrow, truthy } from "../../types/narrow.ts";
import { union, withoutEmpty } from "../../types/union.ts";
import { describeType } from "../../types/describe.ts";
import { counted } from "../../values/constraints.ts";
import type { Context } from "../context.ts";
import { expectType } from "../fit/expect.ts";
import { checkJoinedText } from "../rules/joined-text.ts";
import { libraryName } from "./access.ts";
import { inferCondition } from "./conditions.ts";
import { inferItems } from "./containers.ts";
import { infer } from "./infer.ts";

export type Call = ExpressionOf<"call">;

const ORDINALS = ["first", "second", "third"];
const CONVERSIONS: Record<string, Type> = { Boolean: BOOLEAN, String: STRING, Number: NUMBER };

export function checkArity(context: Context, call: Call, name: string, least: number, most: number): boolean {
  const { length } = call.args;
  if (call.args.some(({ kind }) => kind === "spread") ? most === Infinity : length >= least && length <= most)
    return true;
  const range =
    least === most
      ? counted(most, "argument")
      : most === Infinity
        ? `at least ${least}`
        : `${least} to ${most} arguments`;
  const message = `${name} takes ${range}, each written out. ${length < least ? "Add what is missing." : "Remove the rest."}`;
  context.report({ code: "type-mismatch", at: call.callee, message });
  return false;
}

/** Gives the arguments' types, or nothing if one of them is at fault. */
export function checkArguments(
  context: Context,
  call: Call,
  name: string,
  { params, required, rest }: Omit<Signature, "result">,
): Type[] | undefined {
  if (!checkArity(context, call, name, required, rest ? Infinity : params.length)) return undefined;
  const before = context.counts.error;
  const types = call.args.map((arg, index) => {
    if (context.counts.error > before) return FAILED;
    const expression = arg.kind === "spread" ? arg.value : arg;
    const type =
      arg.kind === "spread"
        ? inferItems(context, expression, "be spread with ...")
        : inferArgument(context, name, arg, index);
    const wanted = params[index] ?? rest!;
    const label = `the ${params.length > 1 ? `${ORDINALS[index]} ` : ""}argument of ${name}`;
    if (wanted === "text") checkJoinedText(context, expression, type);
    else
      expectType(context, expression, type, index < required || rest ? wanted : union([wanted, UNDEFINED]), { label });
    return type;
  });
  return context.counts.error > before ? undefined : types;
}

/** The text that a method looks for is not sent anywhere, so it may look like a placeholder. */
function inferArgument(context: Context, method: string, arg: Expression, index: number): Type {
  const sought = index === 0 && /^(includes|startsWith|endsWith|split|replace(All)?|(lastI|i)ndexOf)$/.test(method);
  return sought && arg.kind === "literal" && typeof arg.value === "string" ? STRING : infer(context, arg);
}

/** `kept` is the first parameter's type where the result is truthy, for `filter` and `find`. */
export function inferCallback(
  context: Context,
  call: Call,
  method: string,
  params: Type[],
): { result: Type; kept: Type } {
  const [callback] = call.args;
  const item = params[0]!;
  const conversion = callback?.kind === "name" ? libraryName(context, callback) : undefined;
  if (conversion !== undefined && Object.hasOwn(CONVERSIONS, conversion)) {
    return { result: CONVERSIONS[conversion]!, kept: narrow(item, [], truthy(true)) };
  }
  const known = callback?.kind === "member" ? libraryName(context, callback) : conversion;
  if (known !== undefined && FUNCTIONS.has(known)) {
    const message = `${known} cannot be given to ${method} by name. Write (item) => ${known}(item).`;
    context.report({ code: "unsupported-syntax", at: callback, message });
    return { result: FAILED, kept: FAILED };
  }
  if (callback?.kind !== "arrow" || callback.params.length > params.length) {
    // Whoever names a function that is not there has heard about that already.
    const unknown = callback?.kind === "name" && conversion === undefined && isFailed(infer(context, callback));
    if (!unknown)
      context.report({
        code: "type-mismatch",
        at: callback ?? call.callee,
        message: `${method} needs an arrow function, such as ${params.length === 3 ? "(item) => item.name" : "(a, b) => …"}.`,
      });
    return { result: FAILED, kept: FAILED };
  }
  return context.nested(() => {
    callback.params.forEach((param, index) => {
      const annotation = callback.types?.[index];
      const given = params[index]!;
      const type =
        annotation && !isFailed(given) && (given.kind === "any" || Object.keys(annotation).length === 0)
          ? typeOfSchema(annotation)
          : given;
      if (typeof param === "string") context.declareParameter(param, type);
      else
        unpack(context, callback, type, param.length).forEach((part, position) =>
          context.declareParameter(param[position]!, part),
        );
    });
    const { type, whenTrue } = inferCondition(context, callback.body);
    const first = typeof callback.params[0] === "string" ? context.scope.own.get(callback.params[0]) : undefined;
    return { result: type, kept: (first && whenTrue.get(first)) ?? item };
  });
}

function unpack(context: Context, at: Expression, type: Type, count: number): Type[] {
  const members = membersOf(withoutEmpty(type));
  const fits = members.every(({ kind }) => kind === "array" || kind === "any");
  if (!fits)
    context.report({
      code: "type-mismatch",
      at,
      message: `Each item is ${describeType(type)}, so [a, b] cannot take it apart. Write (item) => ….`,
    });
  return Array.from({ length: count }, (_, position) =>
    fits && !isFailed(type)
      ? mapMembers(withoutEmpty(type), (member) => (member.kind === "array" ? partOf(member, String(position))! : ANY))
      : FAILED,
  );
}
