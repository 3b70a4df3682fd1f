import { parseWorkflow, type Workflow } from "@heddle/language";
import { workflowSchema } from "@heddle/language/stored/schema";
import { z } from "zod";
import type { OperationContext } from "../operations/define.ts";
import { OperationError } from "../operations/error.ts";
import { id } from "../operations/shapes.ts";
import { loadDraft } from "./drafts.ts";
import { refuseWith } from "./refusals.ts";
import { source } from "./shapes.ts";

/** A workflow in a request, as code or as a tree. */
export const content = z.object({ source: source.optional(), workflow: workflowSchema.optional() });

/** The same, or else a saved draft. */
export const contentOrId = content.extend({ id: id.optional().describe("A saved workflow, whose draft is meant.") });

export function readSource(code: string, previous?: Workflow): Workflow {
  const { workflow, diagnostics } = parseWorkflow(code, { previous });
  if (workflow) return workflow;
  throw refuseWith("The code could not be read, so nothing was changed.", diagnostics);
}

export function readContent(given: z.output<typeof content>, previous?: Workflow): Workflow | undefined {
  if (given.source !== undefined && given.workflow) {
    throw new OperationError("invalid_input", "Give source or workflow, not both.");
  }
  return given.source === undefined ? given.workflow : readSource(given.source, previous);
}

export async function readContentOrDraft(
  context: OperationContext,
  given: z.output<typeof contentOrId>,
): Promise<Workflow> {
  const draft = given.id === undefined ? undefined : (await loadDraft(context, given.id)).workflow;
  const workflow = readContent(given, draft) ?? draft;
  if (workflow) return workflow;
  throw new OperationError("invalid_input", "Give the id of a saved workflow, or its source.");
}
