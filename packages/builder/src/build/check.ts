import {
  type Catalog,
  checkWorkflow,
  type Diagnostic,
  diffWorkflows,
  parseWorkflow,
  usesOfCode,
  type Workflow,
} from "@heddle/language";
import { knownFacts } from "../agents/save-task.ts";
import { isBlank } from "../conversation/environment.ts";
import type { Finding } from "../conversation/shapes.ts";
import type { ConversationState } from "../conversation/state.ts";
import { checkCoverage, unchangedRequirements } from "../guards/coverage.ts";
import { checkEditScope } from "../guards/edit-scope.ts";
import { checkProvenance, checkValuesUsed } from "../guards/provenance.ts";
import { assemble } from "./assemble.ts";
import { type Build, type Plan, sendBack } from "./build.ts";

const MAX_FINDINGS = 12;

function toFinding({ code, message, suggestions = [], nodeId, line }: Diagnostic): Finding {
  const unsaid = suggestions.filter((suggestion) => !message.includes(suggestion)).slice(0, 4);
  return {
    guard: "checker",
    code,
    nodeId,
    line,
    message: unsaid.length > 0 ? `${message} Close matches: ${unsaid.join(", ")}.` : message,
  };
}

/** What would keep a workflow from being published, or might stop a run, and is for the person to see to. */
export function publishingConcerns(workflow: Workflow, catalog: Catalog): string[] {
  const diagnostics = checkWorkflow(workflow, catalog, { publish: true }).filter(({ code }) => code !== "unresolved");
  return [...new Set(diagnostics.map(({ message }) => message))];
}

/** Builds the tree from the plan and runs every guard that needs no model. */
export function check(state: ConversationState, build: Build, plan: Plan, catalog: Catalog): void {
  const { base, intent } = build;
  const { workflow: planned, diagnostics, locations } = parseWorkflow(plan.source, { previous: base });
  const unparsed = diagnostics.filter(({ severity }) => severity === "error");
  if (!planned || unparsed.length > 0) return sendBack(state, build, unparsed.slice(0, MAX_FINDINGS).map(toFinding));

  const candidate = assemble(planned, plan, build);
  const { workflow } = candidate;
  const changes = diffWorkflows(base, workflow);
  // What the person left unfinished elsewhere is theirs to mend, and is shown on the proposal.
  const isTheirs = ({ nodeId }: Diagnostic): boolean =>
    nodeId !== undefined && !intent.touches.includes(nodeId) && !changes.some((change) => change.nodeId === nodeId);
  const inherited = new Set(
    checkWorkflow(base, catalog)
      .filter(isTheirs)
      .map(({ message }) => message),
  );
  const errors = checkWorkflow({ ...workflow, loose: [] }, catalog, { locations, readCode: usesOfCode }).filter(
    (diagnostic) => diagnostic.severity === "error" && !(isTheirs(diagnostic) && inherited.has(diagnostic.message)),
  );
  const findings = errors.map(toFinding);
  if (!workflow.trigger)
    findings.push({ guard: "checker", code: "missing-trigger", message: "The workflow has no trigger." });
  if (!isBlank(base)) findings.push(...checkEditScope(base, workflow, intent, changes, catalog));
  // These read the tree as sound, so they wait until it is.
  if (findings.length === 0) {
    findings.push(
      ...checkCoverage(candidate, intent, changes, catalog),
      ...checkProvenance(workflow, base, intent, knownFacts(state, base), catalog),
      ...checkValuesUsed(workflow, intent),
    );
  }
  if (findings.length > 0) return sendBack(state, build, findings.slice(0, MAX_FINDINGS));
  candidate.concerns = unchangedRequirements(candidate, intent, changes);
  Object.assign(build, { candidate, phase: "resolve" });
}
