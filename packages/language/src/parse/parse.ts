import type { Diagnostic } from "../check/diagnostic.ts";
import type { Expression } from "../tree/expression.ts";
import { newNodeId, walkNodes } from "../tree/nodes.ts";
import { TRIGGER_ID, type Node, type Workflow } from "../tree/workflow.ts";
import { readExpression, readObject } from "./expressions.ts";
import { readFile } from "./file.ts";
import { isFunction, readCode } from "./functions.ts";
import { assignIds } from "./ids.ts";
import type { Locations, Reader } from "./reader.ts";
import { dropStaleIds } from "./stale-names.ts";
import { readStatements } from "./statements.ts";
import { expressionSyntax, programSyntax, readSource } from "./syntax.ts";

export type ParsedWorkflow = {
  /** `null` if there is an error, so that nobody saves a tree that lacks part of the code. */
  workflow: Workflow | null;
  diagnostics: Diagnostic[];
  locations: Locations;
};

export type ParsedExpression = { expression: Expression | null; diagnostics: Diagnostic[] };

/** With `previous`, nodes keep their ids, and its loose nodes are carried over. */
export function parseWorkflow(source: string, options: { previous?: Workflow | null } = {}): ParsedWorkflow {
  const { workflow, diagnostics, locations } = parseLeniently(source, options.previous);
  return { workflow, diagnostics, locations };
}

/** `readable` is as much of the tree as could be read, for the checker alone. */
export function parseLeniently(
  source: string,
  previous?: Workflow | null,
): ParsedWorkflow & { readable: Workflow | null } {
  const { result, reader, diagnostics, failed } = readSource(source, (reader) => {
    const workflow = readFile(reader, programSyntax(reader.source));
    workflow.loose = previous?.loose ?? [];
    assignIds(workflow.steps, previous?.steps ?? [], workflow.loose);
    if (previous) dropStaleIds(workflow, previous);
    return workflow;
  });
  return { workflow: failed ? null : result, readable: result, diagnostics, locations: locationsOf(result, reader) };
}

function locationsOf(workflow: Workflow | null, { statements, parts }: Reader): Locations {
  const nodes: Locations["nodes"] = new Map();
  if (workflow?.trigger) nodes.set(TRIGGER_ID, statements.get(workflow.trigger)!);
  for (const node of walkNodes(workflow?.steps ?? [])) nodes.set(node.id, statements.get(node)!);
  return { nodes, parts };
}

/** Statements on their own, to be inserted. They get new ids. */
export function parseStatements(text: string): { nodes: Node[] | null; diagnostics: Diagnostic[] } {
  // The loop lets `break` and `continue` stand in a fragment.
  const opening = "for (;;) {\n";
  const { result, diagnostics, failed } = readSource(`${opening}${text.replace(/^\ufeff/, "")}\n}`, (reader) => {
    const [loop, ...escaped] = programSyntax(reader.source, true).body;
    if (escaped[0]) reader.report("syntax", escaped[0], "A } here closes nothing. Remove it.");
    reader.blockDepth = 1;
    return readStatements(
      reader,
      loop?.type === "ForStatement" && loop.body.type === "BlockStatement" ? loop.body.body : [],
    );
  });
  for (const node of walkNodes(result ?? [])) node.id = newNodeId();
  const lines = text.split(/\r\n?|\n/).length;
  const shift = (line = 2): number => Math.max(1, Math.min(lines, line - 1));
  return {
    nodes: failed ? null : result,
    diagnostics: diagnostics.map((found) => ({ ...found, line: shift(found.line), endLine: shift(found.endLine) })),
  };
}

/** A function, alone or as an object's `run`, is read as sandboxed code. */
export function parseExpression(text: string): ParsedExpression {
  const { result, diagnostics, failed } = readSource(text, (reader) => {
    const syntax = expressionSyntax(reader.source);
    if (isFunction(syntax)) return readCode(reader, syntax);
    return syntax.type === "ObjectExpression" ? readObject(reader, syntax, true) : readExpression(reader, syntax);
  });
  return { expression: failed ? null : result, diagnostics };
}
