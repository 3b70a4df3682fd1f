import type * as t from "@babel/types";
import { foreignMethodAdvice } from "../library/foreign.ts";
import type { Expression, Parameter } from "../tree/expression.ts";
import { annotationOf } from "./annotation.ts";
import { readExpression, readItem } from "./expressions.ts";
import { isFunction, readName, soleResult, type FunctionSyntax } from "./functions.ts";
import type { Reader } from "./reader.ts";
import { adviceFor } from "./unsupported.ts";

type CallSyntax = t.CallExpression | t.OptionalCallExpression;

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
  const method = "property" in callee && callee.property.type === "Identifier" ? callee.property.name : "";
  // These take callbacks with statements, which would be the wrong thing to complain of.
  if (
    ["forEach", "then", "catch", "sort"].includes(method) &&
    syntax.arguments.some(isFunction) &&
    "property" in callee
  ) {
    return reader.unsupported(
      callee.property,
      foreignMethodAdvice(method, "object" in callee ? reader.brief(callee.object, "list") : "list")!,
    );
  }
  return {
    kind: "call",
    callee: readExpression(reader, callee),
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

function readArrow(reader: Reader, syntax: FunctionSyntax): Expression {
  if (syntax.async) {
    return reader.unsupported(
      syntax,
      "A list method cannot run steps. Use const results = await each(list, async (item) => { …; return value; }).",
    );
  }
  const result = soleResult(syntax);
  if (!result) {
    return reader.unsupported(
      syntax,
      "A list method's callback is one expression, as in (item) => item.name. For statements, use for (const item of list) or each.",
    );
  }
  const params = syntax.params.map((param): Parameter => {
    if (param.type !== "ArrayPattern") return readName(reader, param);
    return param.elements.map((element, index) => (element ? readName(reader, element) : `_${index}`));
  });
  const types = syntax.params.map((param) => ("typeAnnotation" in param && annotationOf(reader, param)) || null);
  const body = readExpression(reader, result);
  return reader.locate({ kind: "arrow", params, ...(types.some(Boolean) && { types }), body }, syntax);
}
