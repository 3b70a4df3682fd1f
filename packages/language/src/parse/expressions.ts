import type * as t from "@babel/types";
import { toExpression } from "../tree/constants.ts";
import type { BinaryOperator, Expression, ObjectExpression, Spread, UnaryOperator } from "../tree/expression.ts";
import { isPropertyName } from "../tree/identifiers.ts";
import { LIMITS } from "../tree/limits.ts";
import { keyOf } from "./annotation.ts";
import { readCall } from "./calls.ts";
import { isFunction, readCode } from "./functions.ts";
import { pastLimit, type Reader } from "./reader.ts";
import { adviceFor } from "./unsupported.ts";

const BINARY = new Set(["+", "-", "*", "/", "%", "**", "===", "!==", "<", "<=", ">", ">=", "&&", "||", "??"]);
const UNARY = new Set(["!", "-", "+", "typeof"]);

export function readExpression(reader: Reader, syntax: t.Node): Expression {
  const bare = withoutHint(syntax, reader);
  const access = bare.type === "Identifier" && reader.accesses.get(bare.name);
  if (access) return access();
  if (++reader.expressionDepth > LIMITS.expressionDepth) throw pastLimit("expressionDepth", syntax);
  const expression = convert(reader, bare) ?? reader.unsupported(syntax, adviceFor(syntax, reader));
  reader.expressionDepth--;
  return reader.locate(expression, expression.kind === "member" && "property" in syntax ? syntax.property : syntax);
}

export function readItem(reader: Reader, syntax: t.Node): Expression | Spread {
  if (syntax.type !== "SpreadElement") return readExpression(reader, syntax);
  return { kind: "spread", value: readExpression(reader, syntax.argument) };
}

/** `as const`, and the type of an empty start such as `[] as string[]`, only help TypeScript's own inference. */
export function withoutHint(syntax: t.Node, reader: Reader): t.Node {
  if (syntax.type !== "TSAsExpression") return syntax;
  const harmless =
    reader.text(syntax.typeAnnotation) === "const" || /^(\[\s*\]|\{\s*\}|null)$/.test(reader.text(syntax.expression));
  return harmless ? syntax.expression : syntax;
}

function convert(reader: Reader, syntax: t.Node): Expression | undefined {
  const read = (part: t.Node): Expression => readExpression(reader, part);
  switch (syntax.type) {
    case "StringLiteral":
    case "BooleanLiteral":
      return { kind: "literal", value: syntax.value };
    case "NullLiteral":
      return { kind: "literal", value: null };
    case "NumericLiteral":
    case "BigIntLiteral":
      return readNumber(reader, syntax, false);
    case "Identifier":
      return syntax.name === "undefined" ? { kind: "undefined" } : { kind: "name", name: reader.share(syntax.name) };
    case "TemplateLiteral": {
      const texts = syntax.quasis.map((quasi) => quasi.value.cooked ?? "");
      if (texts.length === 1) return { kind: "literal", value: texts[0]! };
      const parts = texts.flatMap((text, index) =>
        index === 0 ? [text] : [read(syntax.expressions[index - 1]!), text],
      );
      return { kind: "template", parts: parts.filter((part) => part !== "") };
    }
    case "ArrayExpression":
      if (syntax.elements.includes(null))
        return reader.unsupported(syntax, "A list cannot have gaps. Remove the extra comma.");
      return { kind: "array", items: syntax.elements.map((item) => readItem(reader, item!)) };
    case "ObjectExpression":
      return readObject(reader, syntax);
    case "MemberExpression":
    case "OptionalMemberExpression": {
      const object = read(syntax.object);
      const optional = syntax.optional ? ({ optional: true } as const) : undefined;
      const { property } = syntax;
      if (!syntax.computed && property.type === "Identifier")
        return { kind: "member", object, property: reader.share(property.name), ...optional };
      if (property.type === "StringLiteral" && !isPropertyName(property.value)) {
        return { kind: "member", object, property: property.value, ...optional };
      }
      return { kind: "index", object, index: read(property), ...optional };
    }
    case "CallExpression":
    case "OptionalCallExpression":
      return readCall(reader, syntax);
    case "UnaryExpression": {
      const { operator, argument } = syntax;
      const numeral = argument.type === "BigIntLiteral" || (argument.type === "NumericLiteral" && argument.value !== 0);
      if (operator === "-" && numeral && !argument.extra?.parenthesized) return readNumber(reader, argument, true);
      return UNARY.has(operator)
        ? { kind: "unary", operator: operator as UnaryOperator, operand: read(argument) }
        : undefined;
    }
    case "BinaryExpression":
    case "LogicalExpression":
      if (syntax.operator === "==" || syntax.operator === "!=") {
        const subject = isNothing(syntax.right) ? syntax.left : isNothing(syntax.left) ? syntax.right : undefined;
        const right: Expression = { kind: "literal", value: null };
        return subject && { kind: "binary", operator: syntax.operator, left: read(subject), right };
      }
      if (!BINARY.has(syntax.operator)) return undefined;
      return {
        kind: "binary",
        operator: syntax.operator as BinaryOperator,
        left: read(syntax.left),
        right: read(syntax.right),
      };
    case "ConditionalExpression":
      return {
        kind: "conditional",
        test: read(syntax.test),
        whenTrue: read(syntax.consequent),
        whenFalse: read(syntax.alternate),
      };
    default:
      return undefined;
  }
}

function isNothing(syntax: t.Node): boolean {
  return syntax.type === "NullLiteral" || (syntax.type === "Identifier" && syntax.name === "undefined");
}

function readNumber(reader: Reader, syntax: t.NumericLiteral | t.BigIntLiteral, negative: boolean): Expression {
  const digits = reader.text(syntax).replace(/_|n$/g, "");
  const value = Number(digits);
  if (!Number.isFinite(value)) {
    reader.report("invalid-value", syntax, "This number is too large. Write a smaller one, or put it in quotes.");
  } else if (/^\d+$/.test(digits) && !Number.isSafeInteger(value)) {
    return toExpression(negative ? -BigInt(digits) : BigInt(digits));
  }
  return { kind: "literal", value: negative ? 0 - value : value };
}

/** With `takesCode`, a function under the key `run` is sandboxed code. */
export function readObject(reader: Reader, syntax: t.ObjectExpression, takesCode = false): ObjectExpression {
  const entries = syntax.properties.map((entry): ObjectExpression["entries"][number] => {
    if (entry.type === "SpreadElement") return { kind: "spread", value: readExpression(reader, entry.argument) };
    const key = keyOf(entry);
    const given = entry.type === "ObjectMethod" ? entry : entry.value;
    const value =
      takesCode && key === "run" && isFunction(given) ? readCode(reader, given) : readExpression(reader, given);
    if (key === undefined) return { kind: "computed", key: readExpression(reader, entry.key), value };
    return reader.locate({ kind: "property", key: reader.share(key), value }, entry.key);
  });
  return reader.locate({ kind: "object", entries }, syntax);
}
