import type * as t from "@babel/types";
import type { Expression } from "../tree/expression.ts";
import type { Node } from "../tree/workflow.ts";
import { annotationOf } from "./annotation.ts";
import { dottedName, readAwaited } from "./awaited.ts";
import { readExpression, withoutHint } from "./expressions.ts";
import { readName } from "./functions.ts";
import { isSurelyList } from "./lists.ts";
import { declareParts, isPattern, wholeNamed } from "./patterns.ts";
import type { Reader } from "./reader.ts";

/** `const` or `let`. A pattern gives a node for each of its names. */
export function readDeclaration(reader: Reader, syntax: t.VariableDeclaration): Node[] {
  const [{ id, init }, second] = syntax.declarations as [t.VariableDeclarator, t.VariableDeclarator?];
  const variable = syntax.kind === "let";
  if (syntax.kind !== "const" && !variable)
    return refuse(reader, syntax, `${syntax.kind} is not supported. Use const, or let for a value that changes.`);
  if (second)
    return refuse(reader, syntax, `Declare one name in each statement: ${syntax.kind} a = …; ${syntax.kind} b = …;`);
  if (init?.type === "AwaitExpression") return readResult(reader, syntax, init);
  if (init && isPattern(id)) return readUnpacked(reader, id, init, variable);
  const name = readName(reader, id);
  if (id.type !== "Identifier") return [];
  if (!init) {
    const message = `A variable needs a first value. Write let ${name}: string | null = null, with the type that it will hold.`;
    return refuse(reader, syntax, message);
  }
  const hinted =
    init.type === "TSAsExpression" &&
    withoutHint(init, reader) !== init &&
    reader.text(init.typeAnnotation) !== "const";
  const type = annotationOf(reader, id) ?? (hinted ? annotationOf(reader, init) : undefined);
  const value = readExpression(reader, init);
  return [
    reader.locate({ id: "", kind: "value", name, value, ...(variable && { variable }), ...(type && { type }) }, id),
  ];
}

function refuse(reader: Reader, syntax: t.Node, message: string): Node[] {
  reader.unsupported(syntax, message);
  return [];
}

function readResult(reader: Reader, syntax: t.VariableDeclaration, init: t.AwaitExpression): Node[] {
  const { id } = syntax.declarations[0]!;
  const called = (init.argument.type === "CallExpression" && dottedName(init.argument.callee)?.at(-1)) || "";
  const name = isPattern(id) ? reader.inventName(`${called} result`) : readName(reader, id);
  const node = readAwaited(reader, init, name);
  if (!node) {
    reader.refusedNames.add(name);
    return [];
  }
  if (isPattern(id)) {
    const whole = wholeNamed(reader, name, id, node.kind === "each");
    return [node, ...declareParts(reader, id, whole, syntax.kind === "let")];
  }
  if (syntax.kind === "let") {
    const message = `A step's result is a const. Write const result = await …, and then let ${name} = result if it must change.`;
    return refuse(reader, syntax, message);
  }
  if ("typeAnnotation" in id && id.typeAnnotation && !/^:\s*any$/.test(reader.text(id.typeAnnotation))) {
    const message = `A step's result has its type from the catalog. Write const ${name} = await … with no annotation.`;
    return refuse(reader, syntax, message);
  }
  return [node];
}

function isPath(e: Expression): boolean {
  return e.kind === "name" || (e.kind === "member" && !e.optional && isPath(e.object));
}

/** Anything more than a path is given a name first, so that it is worked out once. */
function readUnpacked(reader: Reader, pattern: t.Node, init: t.Node, variable: boolean): Node[] {
  const value = readExpression(reader, init);
  if (isPath(value)) return declareParts(reader, pattern, { access: () => readExpression(reader, init) }, variable);
  const name = reader.inventName("parts");
  return [
    reader.locate({ id: "", kind: "value", name, value }, pattern),
    ...declareParts(reader, pattern, wholeNamed(reader, name, init, isSurelyList(value)), variable),
  ];
}
