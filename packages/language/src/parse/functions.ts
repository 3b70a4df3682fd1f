import type * as t from "@babel/types";
import type { Expression } from "../tree/expression.ts";
import type { Reader } from "./reader.ts";
import { adviceFor } from "./unsupported.ts";

export type FunctionSyntax = t.ArrowFunctionExpression | t.FunctionExpression | t.ObjectMethod;

export function isFunction(syntax: t.Node | undefined): syntax is FunctionSyntax {
  if (syntax?.type === "ObjectMethod") return syntax.kind === "method" && !syntax.generator;
  return (syntax?.type === "ArrowFunctionExpression" || syntax?.type === "FunctionExpression") && !syntax.generator;
}

/** Sandboxed code is kept as written. */
export function readCode(reader: Reader, syntax: FunctionSyntax): Expression {
  const source =
    syntax.type === "ObjectMethod"
      ? `${syntax.async ? "async " : ""}function ${reader.source.slice(syntax.key.end!, syntax.end!).trimStart()}`
      : reader.text(syntax);
  return reader.locate({ kind: "code", source }, syntax);
}

/** The name that a declaration or parameter gives. Anything else is refused, and gives a name that nothing can use. */
export function readName(reader: Reader, syntax: t.Node): string {
  if (syntax.type !== "Identifier") reader.unsupported(syntax, adviceFor(syntax, reader));
  else if (syntax.name === "undefined") reader.unsupported(syntax, "undefined cannot be a name. Choose another.");
  else return reader.share(syntax.name);
  return `#${syntax.start}`;
}

/** A function's parameters, of which it may have at most `most`. */
export function parametersOf(reader: Reader, syntax: FunctionSyntax, most: number, form: string): t.Node[] {
  const extra = syntax.params[most];
  if (extra) reader.unsupported(extra, `This parameter is never given a value. Write ${form}.`);
  return syntax.params.slice(0, most);
}

/** What a function returns, if its body is nothing more. */
export function soleResult({ body }: FunctionSyntax): t.Node | undefined {
  if (body.type !== "BlockStatement") return body;
  const [first] = body.body;
  return body.body.length === 1 && first?.type === "ReturnStatement" ? (first.argument ?? undefined) : undefined;
}
