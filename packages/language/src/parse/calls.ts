import type * as t from "@babel/types";
import { foreignMethodAdvice } from "../library/foreign.ts";
import type { Expression } from "../tree/expression.ts";
import { readArrow } from "./arrows.ts";
import { readExpression, readItem } from "./expressions.ts";
import { isFunction } from "./functions.ts";
import { isFresh } from "./lists.ts";
import type { Reader } from "./reader.ts";
import { adviceFor } from "./unsupported.ts";

type CallSyntax = t.CallExpression | t.OptionalCallExpression;

const COPYING = new Map([
  ["sort", "toSorted"],
  ["reverse", "toReversed"],
]);

export function readCall(reader: Reader, syntax: CallSyntax): Expression {
  const { callee } = syntax;
  if (syntax.optional)
    return reader.unsupported(syntax, "?.( ) is not supported. Put ?. before the method's name: value?.trim().");
  if (callee.type === "Identifier") {
    if (callee.name === "each" || callee.name === "parallel")
      return reader.unsupported(syntax, adviceFor(syntax, reader));
    const marker = readMarker(reader, callee.name, syntax);
    if (marker) return marker;
  }
  const called = readExpression(reader, callee);
  // Nothing else holds a new list, so changing it in place is the same as copying it.
  if (called.kind === "member" && isFresh(called.object))
    called.property = COPYING.get(called.property) ?? called.property;
  // These take callbacks with statements, which would be the wrong thing to complain of.
  if (
    called.kind === "member" &&
    ["forEach", "then", "catch", "sort"].includes(called.property) &&
    syntax.arguments.some(isFunction) &&
    "property" in callee
  ) {
    return reader.unsupported(
      callee.property,
      foreignMethodAdvice(called.property, "object" in callee ? reader.brief(callee.object, "list") : "list")!,
    );
  }
  return {
    kind: "call",
    callee: called,
    args: syntax.arguments.map((arg) => (isFunction(arg) ? readArrow(reader, arg) : readItem(reader, arg))),
  };
}

function readMarker(reader: Reader, name: string, syntax: CallSyntax): Expression | undefined {
  if (name !== "named" && name !== "literal" && name !== "raw") return undefined;
  const args = syntax.arguments.map((arg) => readExpression(reader, arg));
  if (name === "raw") {
    return args.length === 1
      ? { kind: "raw", value: args[0]! }
      : reader.unsupported(syntax, "raw takes one value: raw(value).");
  }
  const [text, id, ...extra] = args.map((arg) =>
    arg.kind === "literal" && typeof arg.value === "string" ? arg.value : null,
  );
  if (name === "literal") {
    if (typeof text === "string" && args.length === 1) return { kind: "verbatim", text };
    return reader.unsupported(syntax, 'literal takes one text in quotes: literal("{{name}}").');
  }
  if (typeof text === "string" && id !== null && extra.length === 0)
    return { kind: "named", name: text, ...(id !== undefined && { id }) };
  return reader.unsupported(
    syntax,
    'named takes a fixed name in quotes, as in named("#wins"), since it is looked up on publishing. Choose between several with ?:, or find the id with a step.',
  );
}
