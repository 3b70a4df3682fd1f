import type * as t from "@babel/types";
import { LIMITS } from "../tree/limits.ts";
import type { IfNode, Node } from "../tree/workflow.ts";
import { annotationOf } from "./annotation.ts";
import { dottedName, readAwaited } from "./awaited.ts";
import { readComments } from "./comments.ts";
import { readExpression, withoutHint } from "./expressions.ts";
import { isFunction, readName, type FunctionSyntax } from "./functions.ts";
import { pastLimit, spanOf, type Reader } from "./reader.ts";
import { adviceFor } from "./unsupported.ts";

/** The nodes have no ids yet. */
export function readStatements(reader: Reader, statements: t.Statement[]): Node[] {
  for (const statement of statements) for (const name of helpersIn(statement)) reader.refusedNames.add(name);
  const nodes: Node[] = [];
  for (const statement of statements) {
    const node = readStatement(reader, statement);
    if (!node) continue;
    if (++reader.nodeCount > LIMITS.nodes) throw pastLimit("nodes", statement);
    readComments(reader, statement, node);
    reader.statements.set(node, spanOf(statement));
    nodes.push(node);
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
    case "VariableDeclaration":
      return readDeclaration(reader, syntax);
    case "ExpressionStatement":
      return readAction(reader, syntax.expression);
    case "IfStatement":
      return readIf(reader, syntax);
    case "ForOfStatement": {
      if (syntax.await || syntax.left.type !== "VariableDeclaration") return refuse("Write for (const item of list).");
      const item = readName(reader, syntax.left.declarations[0]!.id);
      return {
        id: "",
        kind: "for",
        item,
        list: readExpression(reader, syntax.right),
        body: readBlock(reader, syntax.body),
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
      const error = handler.param ? { error: readName(reader, handler.param) } : undefined;
      return { id: "", kind: "try", body, ...error, handler: readBlock(reader, handler.body) };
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

function readDeclaration(reader: Reader, syntax: t.VariableDeclaration): Node | undefined {
  const refuse = (message: string): undefined => void reader.unsupported(syntax, message);
  const [{ id, init }, second] = syntax.declarations as [t.VariableDeclarator, t.VariableDeclarator?];
  if (syntax.kind !== "const" && syntax.kind !== "let")
    return refuse(`${syntax.kind} is not supported. Use const, or let for a value that changes.`);
  if (second) return refuse(`Declare one name in each statement: ${syntax.kind} a = …; ${syntax.kind} b = …;`);
  if (init?.type === "AwaitExpression") {
    // What is awaited comes first: in `const [a, b] = await Promise.all(…)`, that is the thing to change.
    const node = readAwaited(reader, init, id.type === "Identifier" ? readName(reader, id) : undefined);
    if (!node) return void reader.refusedNames.add(reader.text(id));
    if (id.type !== "Identifier") return refuse(adviceFor(id, reader));
    if (syntax.kind === "let")
      return refuse(
        `A step's result is a const. Write const result = await …, and then let ${id.name} = result if it must change.`,
      );
    if (id.typeAnnotation && !/^:\s*any$/.test(reader.text(id.typeAnnotation))) {
      return refuse(
        `A step's result has its type from the catalog. Write const ${id.name} = await … with no annotation.`,
      );
    }
    return node;
  }
  const name = readName(reader, id);
  if (id.type !== "Identifier") return undefined;
  if (!init)
    return refuse(
      `A variable needs a first value. Write let ${name}: string | null = null, with the type that it will hold.`,
    );
  const hinted =
    init.type === "TSAsExpression" &&
    withoutHint(init, reader) !== init &&
    reader.text(init.typeAnnotation) !== "const";
  const type = annotationOf(reader, id) ?? (hinted ? annotationOf(reader, init) : undefined);
  const value = readExpression(reader, init);
  return reader.locate(
    { id: "", kind: "value", name, value, ...(syntax.kind === "let" && { variable: true }), ...(type && { type }) },
    id,
  );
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
