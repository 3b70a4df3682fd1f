import type * as t from "@babel/types";
import { LIMITS } from "../tree/limits.ts";
import type { IfNode, Node } from "../tree/workflow.ts";
import { dottedName, readAwaited } from "./awaited.ts";
import { readComments } from "./comments.ts";
import { readDeclaration } from "./declarations.ts";
import { readExpression } from "./expressions.ts";
import { isFunction, readName, type FunctionSyntax } from "./functions.ts";
import { holdsPairs, numbered } from "./lists.ts";
import { readBlockParameter } from "./patterns.ts";
import { pastLimit, type Reader } from "./reader.ts";
import { adviceFor } from "./unsupported.ts";

/** The nodes have no ids yet. */
export function readStatements(reader: Reader, statements: t.Statement[]): Node[] {
  for (const statement of statements) for (const name of helpersIn(statement)) reader.refusedNames.add(name);
  const nodes: Node[] = [];
  for (const statement of statements) {
    const read =
      statement.type === "VariableDeclaration"
        ? readDeclaration(reader, statement)
        : [readStatement(reader, statement)];
    if (read[0]) readComments(reader, statement, read[0]);
    for (const node of read) if (node) nodes.push(reader.count(node, statement));
  }
  return nodes;
}

/** The functions, classes and types that a statement declares. */
export function helpersIn(statement: t.Node): string[] {
  if (statement.type === "VariableDeclaration") {
    return statement.declarations.flatMap(({ id, init }) =>
      id.type === "Identifier" && init && (isFunction(init) || init.type === "NewExpression") ? [id.name] : [],
    );
  }
  return "id" in statement && statement.id?.type === "Identifier" ? [statement.id.name] : [];
}

function readBlock(reader: Reader, syntax: t.Statement): Node[] {
  // The body of `run` is level 0.
  if (reader.blockDepth++ > LIMITS.blockDepth) throw pastLimit("blockDepth", syntax);
  const nodes = readStatements(reader, syntax.type === "BlockStatement" ? syntax.body : [syntax]);
  reader.blockDepth--;
  return nodes;
}

export function readFunctionBody(reader: Reader, { body }: FunctionSyntax): Node[] {
  if (body.type === "BlockStatement") return readBlock(reader, body);
  return readBlock(reader, { type: "ReturnStatement", argument: body, loc: body.loc });
}

function readStatement(reader: Reader, syntax: t.Statement): Node | undefined {
  const refuse = (message: string, at: t.Node = syntax): undefined => void reader.unsupported(at, message);
  switch (syntax.type) {
    case "EmptyStatement":
      return undefined;
    case "ExpressionStatement":
      return readAction(reader, syntax.expression);
    case "IfStatement":
      return readIf(reader, syntax);
    case "ForOfStatement": {
      if (syntax.await || syntax.left.type !== "VariableDeclaration") return refuse("Write for (const item of list).");
      const list = readExpression(reader, syntax.right);
      const { name, opening } = readBlockParameter(reader, syntax.left.declarations[0]!.id, "item", {
        isList: holdsPairs(list),
        variable: syntax.left.kind === "let",
      });
      return {
        id: "",
        kind: "for",
        item: name,
        list: numbered(list),
        body: [...opening, ...readBlock(reader, syntax.body)],
      };
    }
    case "WhileStatement":
      return {
        id: "",
        kind: "while",
        condition: readExpression(reader, syntax.test),
        body: readBlock(reader, syntax.body),
      };
    case "TryStatement": {
      const { handler, finalizer } = syntax;
      if (finalizer || !handler)
        return refuse("finally is not supported. Put its steps after try { … } catch (error) { … }.", finalizer!);
      const body = readBlock(reader, syntax.block);
      const error = handler.param && readBlockParameter(reader, handler.param, "error");
      const recovery = [...(error?.opening ?? []), ...readBlock(reader, handler.body)];
      return { id: "", kind: "try", body, ...(error && { error: error.name }), handler: recovery };
    }
    case "ReturnStatement":
      return { id: "", kind: "return", ...(syntax.argument && { value: readExpression(reader, syntax.argument) }) };
    case "ThrowStatement": {
      const { argument } = syntax;
      const isError =
        (argument.type === "NewExpression" || argument.type === "CallExpression") &&
        reader.text(argument.callee) === "Error";
      if (isError && argument.arguments.length === 1)
        return { id: "", kind: "throw", message: readExpression(reader, argument.arguments[0]!) };
      return refuse("Write throw new Error(text). To pass a caught error on, write throw new Error(error.message).");
    }
    case "BreakStatement":
      return { id: "", kind: "break" };
    case "ContinueStatement":
      return { id: "", kind: "continue" };
    default:
      return refuse(adviceFor(syntax, reader));
  }
}

function readIf(reader: Reader, syntax: t.IfStatement): IfNode {
  const branches: IfNode["branches"] = [];
  let rest: t.Statement | null | undefined = syntax;
  for (; rest?.type === "IfStatement"; rest = rest.alternate) {
    branches.push({ condition: readExpression(reader, rest.test), body: readBlock(reader, rest.consequent) });
  }
  return { id: "", kind: "if", branches, otherwise: rest ? readBlock(reader, rest) : [] };
}

function readAction(reader: Reader, syntax: t.Expression): Node | undefined {
  if (syntax.type === "AwaitExpression") return readAwaited(reader, syntax, undefined);
  if (syntax.type === "AssignmentExpression" && syntax.operator === "=" && syntax.left.type === "Identifier") {
    const node: Node = {
      id: "",
      kind: "assign",
      name: readName(reader, syntax.left),
      value: readExpression(reader, syntax.right),
    };
    return reader.locate(node, syntax.left);
  }
  if (syntax.type === "CallExpression" && reader.refusedNames.has(dottedName(syntax.callee)?.[0] ?? ""))
    return undefined;
  const idle = /^(Logical|Conditional|Binary|Member|Identifier)|Literal$/.test(syntax.type);
  const advice =
    "An expression alone does nothing. Name it with const, return it, or use if (condition) { … } to run steps.";
  return void reader.unsupported(syntax, idle ? advice : adviceFor(syntax, reader));
}
