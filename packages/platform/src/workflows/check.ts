import {
  type Catalog,
  type CheckOptions,
  checkWorkflow,
  type Diagnostic,
  usesOfCode,
  type Workflow,
} from "@heddle/language";

/** The checker, reading sandboxed code too, which the browser's leaves out to stay small. */
export function checkDraft(workflow: Workflow, catalog: Catalog, options?: CheckOptions): Diagnostic[] {
  return checkWorkflow(workflow, catalog, { ...options, readCode: usesOfCode });
}
