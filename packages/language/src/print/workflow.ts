import { toExpression } from "../tree/constants.ts";
import type { Expression } from "../tree/expression.ts";
import type { Trigger, Workflow, WorkflowTest } from "../tree/workflow.ts";
import { printExpressionAt } from "./expression.ts";
import { importsOf } from "./imports.ts";
import { printBlock, printOptions } from "./statements.ts";
import { INDENT, printEntryName, quote } from "./text.ts";

/** The code view. The same tree always gives the same bytes. */
export function printWorkflow(workflow: Workflow): string {
  const event = workflow.eventName ?? "trigger";
  const fields = [
    `name: ${quote(workflow.name)}`,
    workflow.description !== undefined && `description: ${quote(workflow.description)}`,
    printTrigger(workflow.trigger),
    workflow.oneAtATime && lead("oneAtATime: ", { kind: "arrow", params: [event], body: workflow.oneAtATime }),
    `async run(${event}) ${printBlock(workflow.steps, INDENT)}`,
    workflow.tests.length > 0 && lead("tests: ", { kind: "array", items: workflow.tests.map(testExpression) }),
  ];
  const body = fields.map((field) => (field ? `${INDENT}${field},\n` : "")).join("");
  return `import { ${importsOf(workflow).join(", ")} } from "./heddle.sdk";\n\nexport default workflow({\n${body}});\n`;
}

function lead(head: string, expression: Expression): string {
  return head + printExpressionAt(expression, { indent: INDENT, column: INDENT.length + head.length });
}

function printTrigger(trigger: Trigger | null): string {
  if (!trigger) return "trigger: null";
  const call = lead(`trigger: ${printEntryName(`triggers.${trigger.name}`)}(`, trigger.input);
  return `${call}${printOptions({ connection: trigger.connection })})`;
}

function testExpression({ name, trigger, now, results, expect }: WorkflowTest): Expression {
  const calls = expect.calls?.map(({ step, input, mentions }) => ({ step, input, mentions }));
  return toExpression({ name, trigger, now, results, expect: { status: expect.status, output: expect.output, calls } });
}
