import type * as t from "@babel/types";
import type { Expression, Parameter } from "../tree/expression.ts";
import { annotationOf } from "./annotation.ts";
import { readExpression } from "./expressions.ts";
import { readName, soleResult, type FunctionSyntax } from "./functions.ts";
import { isPattern, partsOf, wholeNamed, type Part } from "./patterns.ts";
import type { Reader } from "./reader.ts";

/** The callback of a list method. */
export function readArrow(reader: Reader, syntax: FunctionSyntax): Expression {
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
  const types = syntax.params.map((param) => ("typeAnnotation" in param && annotationOf(reader, param)) || null);
  const { params, body } = readWithParameters(reader, syntax.params, result, "item");
  return reader.locate({ kind: "arrow", params, ...(types.some(Boolean) && { types }), body }, syntax);
}

/** Reads a function's one expression, in which each name that a pattern declares becomes the access that it stands for. */
export function readWithParameters(
  reader: Reader,
  parameters: t.Node[],
  result: t.Node,
  stem: string,
): { params: Parameter[]; body: Expression } {
  const invented: string[] = [];
  const parts: Part[] = [];
  const nameOf = (syntax: t.Node | null): string => {
    if (syntax && !isPattern(syntax) && syntax.type !== "AssignmentPattern") return readName(reader, syntax);
    const name = reader.inventName(syntax ? stem : "skipped");
    invented.push(name);
    if (syntax) parts.push(...partsOf(reader, syntax, wholeNamed(reader, name, syntax)));
    return name;
  };
  const params = parameters.map((param) =>
    param.type === "ArrayPattern" && param.elements.at(-1)?.type !== "RestElement"
      ? param.elements.map(nameOf)
      : nameOf(param),
  );
  const outer = reader.accesses;
  if (outer.size > 0 || parts.length > 0) {
    const inner = new Map([...outer, ...parts.map(({ name, access }) => [name, access] as const)]);
    for (const name of params.flat()) inner.delete(name);
    reader.accesses = inner;
  }
  const body = readExpression(reader, result);
  reader.accesses = outer;
  for (const name of invented) reader.releaseName(name);
  return { params, body };
}
