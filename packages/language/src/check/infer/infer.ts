import { isArithmetic } from "../../evaluate/operators.ts";
import { CONSTANTS } from "../../library/functions.ts";
import type { Expression, ExpressionOf } from "../../tree/expression.ts";
import { resultOfArithmetic } from "../../types/arithmetic.ts";
import { ANY, BOOLEAN, FAILED, literalType, NUMBER, STRING, UNDEFINED, type Type } from "../../types/type.ts";
import { union } from "../../types/union.ts";
import type { Context } from "../context.ts";
import type { Side } from "../rules/comparison.ts";
import { checkNotHidden } from "../rules/hidden-name.ts";
import { checkJoinedText } from "../rules/joined-text.ts";
import { checkArithmetic, checkPlus, requireKind } from "../rules/operands.ts";
import { checkPlaceholder } from "../rules/placeholder.ts";
import { checkSandboxNames } from "../rules/sandbox-names.ts";
import { resolveName } from "../rules/unknown-name.ts";
import { inferChain } from "./access.ts";
import { inferList, inferObject } from "./containers.ts";
import { inferCoalescing, inferCondition, inferTest } from "./conditions.ts";

const TYPE_NAMES: Type = {
  kind: "string",
  values: ["string", "number", "boolean", "object", "undefined", "bigint", "function"],
};

/** The expression's type here. Whatever is wrong within it is reported on the way. */
export function infer(context: Context, expression: Expression): Type {
  context.tick();
  const type = inferKind(context, expression);
  context.observer?.expression?.(context, expression, type);
  return type;
}

export function inferSide(context: Context, expression: Expression): Side {
  return { expression, type: infer(context, expression) };
}

function inferKind(context: Context, e: Expression): Type {
  switch (e.kind) {
    case "literal":
      // A placeholder stands for another value, so its own text is not held against the input.
      return typeof e.value === "string" && checkPlaceholder(context, e, e.value) ? FAILED : literalType(e.value);
    case "undefined":
      return UNDEFINED;
    case "bigInteger":
      return NUMBER;
    case "name": {
      if (CONSTANTS.has(e.name) && !context.scope.find(e.name)) return NUMBER;
      const binding = resolveName(context, e.name, e);
      return binding ? context.flow.typeOf(binding) : FAILED;
    }
    case "template":
      for (const part of e.parts) {
        if (typeof part === "string") checkPlaceholder(context, e, part);
        else checkJoinedText(context, part, infer(context, part));
      }
      return STRING;
    case "array":
      return inferList(context, e);
    case "object":
      return inferObject(context, e);
    case "member":
    case "index":
    case "call": {
      const { type, skips } = inferChain(context, e);
      return skips ? union([type, UNDEFINED]) : type;
    }
    case "unary":
      return inferUnary(context, e);
    case "binary":
      return inferBinary(context, e);
    case "conditional": {
      const { whenTrue, whenFalse } = inferTest(context, e.test);
      const { flow } = context;
      return union([
        flow.assuming(whenTrue, () => infer(context, e.whenTrue)),
        flow.assuming(whenFalse, () => infer(context, e.whenFalse)),
      ]);
    }
    case "named":
      if (checkNotHidden(context, "named", e)) return FAILED;
      if (!context.names.has(e)) context.names.set(e, { node: context.node });
      return { kind: "string", names: [e] };
    case "raw":
      checkNotHidden(context, "raw", e);
      return infer(context, e.value);
    case "verbatim":
      checkNotHidden(context, "literal", e);
      return literalType(e.text);
    case "code":
      checkSandboxNames(context, e);
      return ANY;
    case "arrow":
      context.report({
        code: "unsupported-syntax",
        at: e,
        message: "A function can be given only to a list method, such as map or filter. Write a value here.",
      });
      return FAILED;
  }
}

function inferUnary(context: Context, { operator, operand }: ExpressionOf<"unary">): Type {
  const side = inferSide(context, operand);
  if (operator === "!") return BOOLEAN;
  if (operator === "typeof") return TYPE_NAMES;
  if (operator === "+") return NUMBER;
  return requireKind(context, side, NUMBER, "-") ? resultOfArithmetic("-", literalType(0), side.type) : FAILED;
}

function inferBinary(context: Context, e: ExpressionOf<"binary">): Type {
  if (e.operator === "??") return inferCoalescing(context, e);
  if (!isArithmetic(e.operator)) return inferCondition(context, e).type;
  const [left, right] = [inferSide(context, e.left), inferSide(context, e.right)];
  return e.operator === "+" ? checkPlus(context, left, right) : checkArithmetic(context, e.operator, left, right);
}
