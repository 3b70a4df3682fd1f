import { emptyWorkflow, type Node, parseWorkflow, type Workflow } from "@heddle/language";

/** Python's names can be TypeScript's keywords, or an app's name. */
const variable = (name: string): string => `the_${name}`;

function condition(python: string): string {
  return python
    .replaceAll(
      /"[^"]*"|'[^']*'|\.\w+|\b(?!(?:not|in|None|[Tt]rue|[Ff]alse)\b)([A-Za-z_]\w*)/g,
      (text, name?: string) => (name ? variable(name) : text),
    )
    .replace(/^(.+) in (\S+)$/, "$2.includes($1)")
    .replace(/^not /, "!")
    .replaceAll(/([=!])=/g, "$1==")
    .replaceAll(/\b(True|False)\b/g, (word) => word.toLowerCase())
    .replaceAll(/\bNone\b/g, "null");
}

function statement(line: string, stepOf: (operation: string) => string, declare: (name: string) => string): string {
  const [, name, operation, task] = /^(\w+) = (\w+)\((.*)\)$/.exec(line) ?? [];
  if (name && operation)
    return `const ${declare(variable(name))} = await ${stepOf(operation)}(${task ? `{ task: ${task} }` : "{}"});`;
  const [, item, list] = /^for (\w+) in (\w+):$/.exec(line) ?? [];
  if (item && list) return `for (const ${variable(item)} of ${variable(list)}) {`;
  const [, keyword, test] = /^(if|elif) (.*):$/.exec(line) ?? [];
  if (test) return `${keyword === "if" ? "if" : "else if"} (${condition(test)}) {`;
  if (line === "else:") return "else {";
  throw new Error(`FLOW-BENCH has a line that this runner cannot read: ${line}`);
}

/** The small part of Python that FLOW-BENCH writes its workflows in. */
export function workflowFromPython(python: string, stepOf: (operation: string) => string): Workflow {
  if (!python.trim()) return emptyWorkflow("Flow");
  const declared = new Set<string>();
  // Python assigns to a name again, where `const` needs a new one.
  const declare = (name: string): string =>
    declared.has(name) ? declare(`${name}_again`) : (declared.add(name), name);
  const indents: number[] = [];
  const lines: string[] = [];
  for (const line of python.split("\n").filter((text) => text.trim())) {
    const indent = line.search(/\S/);
    for (; indents.length > 0 && indent <= (indents.at(-1) as number); indents.pop()) lines.push("}");
    lines.push(statement(line.trim(), stepOf, declare));
    if (line.trimEnd().endsWith(":")) indents.push(indent);
  }
  const body = [...lines, "}".repeat(indents.length)].join("\n");
  const { workflow, diagnostics } = parseWorkflow(
    `export default workflow({ name: "Flow", trigger: triggers.manual({}), async run() {\n${body}\n} });`,
  );
  if (!workflow) throw new Error(`${diagnostics[0]?.message}\n${body}`);
  return workflow;
}

/** The operations and the control flow, without names, inputs or the conditions themselves. */
export function skeleton(nodes: Node[]): string {
  const parts = nodes.map((node) => {
    switch (node.kind) {
      case "step":
        return node.step;
      case "for":
      case "each":
        return `for { ${skeleton(node.body)} }`;
      case "if":
        return [
          ...node.branches.map(({ body }) => `if { ${skeleton(body)} }`),
          ...(node.otherwise.length > 0 ? [`{ ${skeleton(node.otherwise)} }`] : []),
        ].join(" else ");
      case "value":
      case "assign":
      case "return":
        return "";
      default:
        return node.kind;
    }
  });
  return parts.filter(Boolean).join("; ");
}
