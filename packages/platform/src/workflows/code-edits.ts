import {
  applyEdits,
  type Diagnostic,
  type Edit,
  type Expression,
  findNode,
  isJsonObject,
  type Node,
  parseExpression,
  parseStatements,
  parseWorkflow,
  printWorkflow,
  type Workflow,
} from "@heddle/language";
import { editSchema, workflowSchema } from "@heddle/language/stored/schema";
import { z } from "zod";
import { OperationError } from "../operations/error.ts";
import { refuseWith } from "./refusals.ts";

/** An edit in code can cost a pass over the whole workflow, during which the process serves nobody else. */
const LONGEST_BATCH_MS = 3000;

const nodeId = z.string().min(1).max(200);

/** Edits that are written as code, for callers that should not have to build expression trees. */
export const codeEditSchema = z.discriminatedUnion("op", [
  z
    .strictObject({ op: z.literal("replaceText"), find: z.string().min(1), replaceWith: z.string() })
    .describe(
      "Replace text that occurs exactly once in the code. Can change anything: conditions, the trigger, tests.",
    ),
  z
    .strictObject({ op: z.literal("setInput"), id: nodeId, input: z.string(), code: z.string().nullable() })
    .describe(
      'Set one input (a dotted path) of a step, or of id "trigger", to a TypeScript expression. null removes it.',
    ),
  z
    .strictObject({
      op: z.literal("insertCode"),
      code: z.string(),
      after: nodeId.optional(),
      before: nodeId.optional(),
    })
    .describe("Insert statements after or before a node; with neither, at the end."),
  z
    .strictObject({ op: z.literal("replaceCode"), id: nodeId, code: z.string() })
    .describe("Replace a node, and all inside it, with statements."),
]);

export type CodeEdit = z.output<typeof codeEditSchema>;

const CODE_OPS = new Set<unknown>(codeEditSchema.options.map((option) => option.shape.op.value));

function isCodeEdit(edit: Edit | CodeEdit): edit is CodeEdit {
  return CODE_OPS.has(edit.op);
}

/** Either kind, chosen by its `op`, so that an error is about the form that was meant. */
export const anyEditSchema = z
  .unknown()
  .transform((edit, context): Edit | CodeEdit => {
    const result = (isJsonObject(edit) && CODE_OPS.has(edit.op) ? codeEditSchema : editSchema).safeParse(edit);
    if (result.success) return result.data;
    for (const { message, path } of result.error.issues) context.addIssue({ code: "custom", message, path });
    return z.NEVER;
  })
  .meta({ anyOf: [codeEditSchema, editSchema].map((schema) => z.toJSONSchema(schema, { io: "input" })) });

/** Applies the batch in order, or throws an error that names the edit at fault. */
export function applyBatch(workflow: Workflow, batch: (Edit | CodeEdit)[]): Workflow {
  const edited = applyInOrder(workflow, batch);
  const problem = workflowSchema.safeParse(edited).error?.issues[0]?.message;
  if (problem) throw new OperationError("unprocessable", `The edits were not made. ${problem}`);
  return edited;
}

function applyInOrder(workflow: Workflow, batch: (Edit | CodeEdit)[]): Workflow {
  // A batch of tree edits is judged as one, since only its end need be well formed.
  if (!batch.some(isCodeEdit)) return applyOrRefuse(workflow, batch as Edit[], (index) => index);

  const giveUpAt = performance.now() + LONGEST_BATCH_MS;
  let current = workflow;
  for (let index = 0; index < batch.length; index++) {
    if (performance.now() > giveUpAt)
      throw refusal(index, "The batch takes too long on a workflow this large. Send fewer edits.");
    const edit = batch[index]!;
    if (edit.op !== "replaceText") {
      current = applyOrRefuse(current, isCodeEdit(edit) ? toTreeEdits(current, edit, index) : [edit], () => index);
      continue;
    }
    // Replacements in a row are made on one text, so that one can open a block which the next closes.
    let code = replaceOnce(printWorkflow(current), edit, index);
    for (let next = batch[index + 1]; next?.op === "replaceText"; next = batch[index + 1]) {
      code = replaceOnce(code, next, ++index);
    }
    const parsed = parseWorkflow(code, { previous: current });
    current = readOrRefuse(parsed.workflow, parsed.diagnostics, index);
  }
  return current;
}

function toTreeEdits(workflow: Workflow, edit: Exclude<CodeEdit, { op: "replaceText" }>, index: number): Edit[] {
  if (edit.op === "setInput") {
    const value = edit.code === null ? null : readExpression(edit.code, index);
    return [{ op: "update", id: edit.id, input: edit.input.split(".").filter(Boolean), value }];
  }

  const nodes = readStatements(edit.code, index);
  if (edit.op === "insertCode") {
    const { after, before } = edit;
    if (after && before) throw refusal(index, "Give after or before, not both.");
    const at = after ? { after } : before ? { before } : { parent: null, index: workflow.steps.length };
    return [{ op: "insert", at, nodes }];
  }

  const [first, ...rest] = nodes;
  if (!first) return [{ op: "remove", ids: [edit.id] }];
  // A title is a comment, which the caller may not think of as part of what they replace.
  const { title, serves } = findNode(workflow, edit.id) ?? {};
  const node = { ...(title && { title }), ...(serves && { serves }), ...first, id: edit.id };
  const replace: Edit = { op: "update", id: edit.id, node };
  return rest.length > 0 ? [replace, { op: "insert", at: { after: edit.id }, nodes: rest }] : [replace];
}

function replaceOnce(
  code: string,
  { find, replaceWith }: { find: string; replaceWith: string },
  index: number,
): string {
  const pieces = code.split(find.replaceAll("\r\n", "\n"));
  if (pieces.length === 2) return pieces.join(replaceWith);
  throw refusal(
    index,
    pieces.length === 1
      ? "That text is not in the code. Read the workflow again, and copy the text exactly as it is printed."
      : `That text occurs ${pieces.length - 1} times. Include more of the code around it.`,
  );
}

function readExpression(code: string, index: number): Expression {
  const { expression, diagnostics } = parseExpression(code);
  if (expression) return expression;
  throw refuseWith(`${opening(index)} The code must be a TypeScript expression, so text needs quotes.`, diagnostics, {
    index,
  });
}

function readStatements(code: string, index: number): Node[] {
  const { nodes, diagnostics } = parseStatements(code);
  return readOrRefuse(nodes, diagnostics, index);
}

function readOrRefuse<Result>(result: Result | null, diagnostics: Diagnostic[], index: number): Result {
  if (result) return result;
  throw refuseWith(opening(index), diagnostics, { index });
}

function applyOrRefuse(workflow: Workflow, edits: Edit[], place: (index: number) => number): Workflow {
  const result = applyEdits(workflow, edits);
  if (result.ok) return result.workflow;
  throw refusal(place(result.index), result.error);
}

function refusal(index: number, reason: string): OperationError {
  return new OperationError("unprocessable", `${opening(index)} ${reason}`, { index });
}

function opening(index: number): string {
  return `Edit ${index + 1} could not be made, so nothing was changed.`;
}
