import type { Catalog } from "../catalog/catalog.ts";
import { eventNameOf } from "../edits/declarations.ts";
import { limitMessage, passedLimit } from "../tree/limits.ts";
import type { Workflow } from "../tree/workflow.ts";
import { FAILED } from "../types/type.ts";
import { Context, type CheckOptions, type Observer } from "./context.ts";
import type { Diagnostic } from "./diagnostic.ts";
import { checkTrigger } from "./flow/entries.ts";
import { checkNodes } from "./flow/statements.ts";
import { infer } from "./infer/infer.ts";
import { checkJoinedText } from "./rules/joined-text.ts";
import { checkSavedTests } from "./rules/saved-tests.ts";
import { checkLooseNodes } from "./rules/unreachable.ts";
import { checkUnresolvedNames } from "./rules/unresolved-names.ts";

/** Every mistake that can be known before a run, in the order of the workflow. */
export function checkWorkflow(workflow: Workflow, catalog: Catalog, options: CheckOptions = {}): Diagnostic[] {
  return walkWorkflow(workflow, catalog, options).diagnostics;
}

export function walkWorkflow(
  workflow: Workflow,
  catalog: Catalog,
  options: CheckOptions,
  observer?: Observer,
): Context {
  const context = new Context(workflow, catalog, options, observer);
  const refuse = (message: string): void =>
    void context.diagnostics.push({ code: "too-large", severity: "error", message });
  const limit = passedLimit(workflow.steps);
  try {
    if (limit) refuse(limitMessage(limit));
    else walk(context);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    refuse(
      "The workflow's values are too large or too deeply nested to check. Fetch large data in a step, and build values in fewer layers.",
    );
  }
  return context;
}

function walk(context: Context): void {
  const { trigger, oneAtATime, steps } = context.workflow;
  if (!trigger) {
    const severity = context.options.publish ? "error" : "warning";
    context.report({
      code: "missing-trigger",
      severity,
      message: "The workflow has no trigger. Choose what starts it.",
    });
  }
  context.declareParameter(eventNameOf(context.workflow), trigger ? checkTrigger(context, trigger) : FAILED);
  if (oneAtATime) checkJoinedText(context, oneAtATime, infer(context, oneAtATime));
  checkNodes(context, steps);
  context.observer?.node?.(context);
  checkUnresolvedNames(context);
  checkLooseNodes(context);
  checkSavedTests(context);
}
