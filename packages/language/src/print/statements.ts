import { toExpression } from "../tree/constants.ts";
import type { Expression } from "../tree/expression.ts";
import type { Node, StepOptions } from "../tree/workflow.ts";
import { printAnnotation } from "./annotation.ts";
import { printExpression, printExpressionAt } from "./expression.ts";
import { INDENT, printEntryName, printKey } from "./text.ts";

export function printStatements(nodes: readonly Node[], indent = ""): string {
  return nodes.map((node) => `${printComments(node, indent)}${indent}${printNode(node, indent)}\n`).join("");
}

export function printBlock(nodes: readonly Node[], indent: string): string {
  return nodes.length === 0 ? "{}" : `{\n${printStatements(nodes, indent + INDENT)}${indent}}`;
}

function printComments(node: Node, indent: string): string {
  const title = node.title?.replace(/\s*[\n\r\u2028\u2029]\s*/g, " ").trim();
  const lines = [
    // The backslash keeps a title from being read as a directive.
    title && (/^[@\\]/.test(title) ? `\\${title}` : title),
    node.serves?.length && `@for ${node.serves.join(", ")}`,
    node.kind === "while" && node.limit !== undefined && `@limit ${node.limit}`,
  ];
  return lines.map((line) => (line ? `${indent}// ${line}\n` : "")).join("");
}

export function printOptions({ retry, timeout, connection }: StepOptions = {}): string {
  const options = toExpression({
    retry: retry && { attempts: retry.attempts, delay: retry.delay },
    timeout,
    connection,
  });
  return options.entries.length > 0 ? `, ${printExpression(options)}` : "";
}

function printNode(node: Node, indent: string): string {
  const lead = (head: string, e: Expression): string =>
    head + printExpressionAt(e, { indent, column: indent.length + head.length });
  const block = (nodes: Node[]): string => printBlock(nodes, indent);
  const awaited = (name: string | undefined): string => (name === undefined ? "await" : `const ${name} = await`);
  switch (node.kind) {
    case "step":
      return `${lead(`${awaited(node.name)} ${printEntryName(node.step)}(`, node.input)}${printOptions(node.options)});`;
    case "value": {
      const type = node.type ? `: ${printAnnotation(node.type)}` : "";
      return `${lead(`${node.variable ? "let" : "const"} ${node.name}${type} = `, node.value)};`;
    }
    case "assign":
      return `${lead(`${node.name} = `, node.value)};`;
    case "if": {
      const branches = node.branches.map((branch) => `${lead("if (", branch.condition)}) ${block(branch.body)}`);
      return [...branches, ...(node.otherwise.length > 0 ? [block(node.otherwise)] : [])].join(" else ");
    }
    case "for":
      return `${lead(`for (const ${node.item} of `, node.list)}) ${block(node.body)}`;
    case "while":
      return `${lead("while (", node.condition)}) ${block(node.body)}`;
    case "each": {
      const params = node.index === undefined ? node.item : `${node.item}, ${node.index}`;
      const options = node.concurrency === undefined ? "" : `, { concurrency: ${node.concurrency} }`;
      return `${lead(`${awaited(node.name)} each(`, node.list)}, async (${params}) => ${block(node.body)}${options});`;
    }
    case "parallel": {
      const inner = indent + INDENT;
      const lanes = node.lanes.map(
        (lane) => `${inner}${printKey(lane.name)}: async () => ${printBlock(lane.body, inner)},\n`,
      );
      return `${awaited(node.name)} parallel({\n${lanes.join("")}${indent}});`;
    }
    case "try":
      // Without `any`, strict TypeScript refuses `error.message`.
      return `try ${block(node.body)} catch ${node.error === undefined ? "" : `(${node.error}: any) `}${block(node.handler)}`;
    case "return":
      return node.value ? `${lead("return ", node.value)};` : "return;";
    case "throw":
      return `${lead("throw new Error(", node.message)});`;
    case "break":
    case "continue":
      return `${node.kind};`;
  }
}
