import { z } from "zod";
import type { Edit } from "../edits/edit.ts";
import { findFlaws } from "../edits/well-formed.ts";
import { isIdentifier } from "../tree/identifiers.ts";
import { walkNodes } from "../tree/nodes.ts";
import { FORMAT_VERSION, TRIGGER_ID, type Node, type StepNode, type Workflow } from "../tree/workflow.ts";
import type { Json } from "../values/json.ts";
import {
  annotation,
  expression,
  identifier,
  inputValue,
  plainObject,
  stepInput,
  variant,
} from "./expression-schema.ts";
import { bulkProblem, sizeProblem } from "./size.ts";

const reference = z.string().regex(/^[A-Za-z0-9]{1,64}$/, "An id is 1 to 64 letters and digits.");
const count = z.int().min(1);
const json = z.custom<Json>((value) => value !== undefined);
const entryName = z.string().regex(/^[^.]+(\.[^.]+)*$/);

const base = {
  id: reference.refine((id) => id !== TRIGGER_ID, "That id is the trigger's."),
  title: z.string().optional(),
  serves: z.array(z.int().min(0).max(999_999_999)).optional(),
};
const name = identifier.optional();
const body: z.ZodType<Node[]> = z.array(z.lazy(() => node));

function holdsCodeOnlyInRun({ step, input }: Pick<StepNode, "step" | "input">): boolean {
  return input.entries.every(
    (entry) =>
      entry.value.kind !== "code" || (step.startsWith("code.") && entry.kind === "property" && entry.key === "run"),
  );
}

const node: z.ZodType<Node> = z.discriminatedUnion("kind", [
  variant("step", {
    ...base,
    name,
    step: entryName.refine(
      (step) => step.includes(".") && isIdentifier(step.split(".")[0]!),
      'A step\'s name is like "slack.postMessage".',
    ),
    input: stepInput,
    options: z
      .strictObject({
        retry: z
          .union([z.literal(false), z.strictObject({ attempts: count, delay: z.string().optional() })])
          .optional(),
        timeout: z.string().optional(),
        connection: z.string().optional(),
      })
      .optional(),
  }).refine(holdsCodeOnlyInRun, "Only the run input of code.run can hold code."),
  variant("value", {
    ...base,
    name: identifier,
    value: expression,
    variable: z.literal(true).optional(),
    type: annotation.optional(),
  }),
  variant("assign", { ...base, name: identifier, value: expression }),
  variant("if", {
    ...base,
    branches: z.array(z.strictObject({ condition: expression, body })).min(1),
    otherwise: body,
  }),
  variant("for", { ...base, item: identifier, list: expression, body }),
  variant("while", { ...base, condition: expression, limit: count.max(1e14).optional(), body }),
  variant("each", {
    ...base,
    name,
    item: identifier,
    index: name,
    list: expression,
    concurrency: count.optional(),
    body,
  }),
  variant("parallel", { ...base, name, lanes: z.array(z.strictObject({ name: z.string(), body })) }),
  variant("try", { ...base, body, error: name, handler: body }),
  variant("return", { ...base, value: expression.optional() }),
  variant("throw", { ...base, message: expression }),
  variant("break", base),
  variant("continue", base),
]);

const result = z.union([z.strictObject({ output: json }), z.strictObject({ error: z.string() })]);
const test = z.strictObject({
  name: z.string(),
  trigger: json,
  results: z.record(z.string(), z.union([result, z.array(result)])).optional(),
  now: z.iso.datetime({ offset: true, local: true }).optional(),
  expect: z.strictObject({
    status: z.enum(["succeeded", "failed"]).optional(),
    output: json.optional(),
    calls: z
      .array(
        z.strictObject({
          step: z.string(),
          input: z.record(z.string(), json).optional(),
          mentions: z.array(z.string()).optional(),
        }),
      )
      .optional(),
  }),
});

const fields = {
  name: z.string(),
  description: z.string().optional(),
  trigger: z.strictObject({ name: entryName, input: plainObject, connection: z.string().optional() }).nullable(),
  eventName: name,
  oneAtATime: expression.optional(),
  tests: z.array(test),
};

/** Measures the input before the recursive schemas see it, so that no depth or size can overwhelm them. */
function bounded<Output>(schema: z.ZodType<Output>, description: string): z.ZodType<Output, unknown> {
  return z
    .unknown()
    .transform((input, context) => {
      const problem = bulkProblem(input);
      const parsed = problem ? undefined : schema.safeParse(input);
      // The input itself is kept, since zod's copy would drop a key called `__proto__`.
      if (parsed?.success) return input as Output;
      for (const { message, path } of parsed?.error.issues.slice(0, 10) ?? [{ message: problem, path: [] }]) {
        context.addIssue({ code: "custom", message, path });
      }
      return z.NEVER;
    })
    .meta({ description });
}

/** Why a tree whose parts are each well formed cannot be stored: repeated ids or names, or its size. */
function treeProblem(workflow: Workflow): string | undefined {
  const ids = new Set<string>();
  for (const part of walkNodes([...workflow.steps, ...workflow.loose])) {
    if (ids.has(part.id)) return `Two nodes have the id "${part.id}". Give each its own.`;
    ids.add(part.id);
  }
  return sizeProblem(workflow) ?? findFlaws(workflow)[0]?.message;
}

/** A tree from outside. What it accepts prints as code that parses back to the same workflow. */
export const workflowSchema = bounded<Workflow>(
  z.strictObject({ format: z.literal(FORMAT_VERSION), ...fields, steps: body, loose: body }).superRefine(
    (workflow, context) => {
      const message = treeProblem(workflow);
      if (message) context.addIssue({ code: "custom", message });
    },
    { when: ({ issues }) => issues.length === 0 },
  ),
  "A workflow's tree, as workflows.get gives it.",
);

const index = z.int().min(0);
const place = z.union([
  z.strictObject({ after: reference }),
  z.strictObject({ before: reference }),
  z.strictObject({ parent: reference, slot: z.union([z.enum(["body", "otherwise", "handler"]), index]), index }),
  z.strictObject({ parent: z.null(), index, loose: z.literal(true).optional() }),
]);
const ids = z.array(reference);
const op = <const Op extends string, Shape extends z.ZodRawShape>(kind: Op, shape: Shape) =>
  z.strictObject({ op: z.literal(kind), ...shape });

const settings = z
  .strictObject({
    ...fields,
    description: fields.description.nullable(),
    eventName: fields.eventName.nullable(),
    oneAtATime: fields.oneAtATime.nullable(),
    tests: fields.tests.nullable(),
  })
  .partial();

const UPDATES = {
  input: op("update", { id: reference, input: z.array(z.string()), value: inputValue.nullable() }),
  node: op("update", { id: reference, node }),
  workflow: op("update", { workflow: settings }),
};

// Chosen by its key, so that an error is about the form that was meant.
const update = z.looseObject({ op: z.literal("update") }).superRefine((edit, context) => {
  const form = "workflow" in edit ? UPDATES.workflow : "node" in edit ? UPDATES.node : UPDATES.input;
  for (const { message, path } of form.safeParse(edit).error?.issues ?? [])
    context.addIssue({ code: "custom", message, path });
});

/** One edit from outside. Edits can add up to too much, so the tree that they give goes through `workflowSchema`. */
export const editSchema = bounded(
  z.discriminatedUnion("op", [
    op("insert", { at: place, nodes: body }),
    update,
    op("move", { ids, to: place }),
    op("wrap", { ids, block: node }),
    op("remove", { ids }),
    op("rename", { id: reference, name: z.string(), part: z.union([z.enum(["item", "index"]), index]).optional() }),
  ]) as z.ZodType<Edit>,
  "An edit of a workflow's tree: insert, update, move, wrap, remove or rename.",
);
