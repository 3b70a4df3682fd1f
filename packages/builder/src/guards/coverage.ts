import {
  type Catalog,
  type Change,
  describeNode,
  expressionsOf,
  findNode,
  findStep,
  type Node,
  TRIGGER_ID,
  walkExpression,
  walkNodes,
} from "@heddle/language";
import { ancestorsOf } from "@heddle/language/edits/positions";
import { SETTINGS_ID } from "../agents/describe.ts";
import type { Candidate } from "../build/build.ts";
import type { Finding, Intent } from "../conversation/shapes.ts";

const TESTING_METHODS = new Set(["filter", "find", "findLast", "some", "every", "slice"]);

/** Whether a node can decide anything: a branch, a filter, a table of cases, or a search with criteria. */
function canTest(node: Node, catalog: Catalog): boolean {
  if (node.kind === "if" || node.kind === "while" || node.kind === "try") return true;
  if (node.kind === "step" && findStep(catalog, node.step)?.effect === "read") return true;
  return expressionsOf(node).some((root) =>
    walkExpression(root).some(
      (part) =>
        part.kind === "conditional" ||
        part.kind === "index" ||
        (part.kind === "binary" && ["??", "||"].includes(part.operator)) ||
        (part.kind === "member" && TESTING_METHODS.has(part.property)),
    ),
  );
}

/** Every requirement is served by something that could serve it, and every new write serves a requirement. */
export function checkCoverage(
  { workflow, served }: Candidate,
  intent: Intent,
  changes: Change[],
  catalog: Catalog,
): Finding[] {
  const findings: Finding[] = [];
  const triggerFilters = (workflow.trigger?.input.entries ?? []).some(
    (entry) => entry.kind === "property" && !["body", "input", "object"].includes(entry.key),
  );
  // A change to the name or the trigger has no statement to cite it on.
  const changesSettings = changes.some(({ kind }) =>
    kind === "setting"
      ? intent.touches.includes(SETTINGS_ID)
      : kind === "trigger" && intent.touches.includes(TRIGGER_ID),
  );
  for (const { number, kind, text } of intent.requirements) {
    if (kind === "removal" || (kind === "trigger" && workflow.trigger)) continue;
    const ids = served[number] ?? [];
    const cited = ids.flatMap((id) => findNode(workflow, id) ?? []);
    const nodes = [...walkNodes(cited)];
    const subject = `Requirement ${number} (“${text}”)`;
    if (kind === "condition") {
      const around = cited.flatMap(({ id }) => ancestorsOf(workflow, id));
      const isTested =
        [...nodes, ...around].some((node) => canTest(node, catalog)) || (ids.includes(TRIGGER_ID) && triggerFilters);
      if (!isTested)
        findings.push({ guard: "coverage", message: `${subject} is a condition, and nothing that cites it tests it.` });
    } else if (nodes.length === 0 && !changesSettings) {
      findings.push({ guard: "coverage", message: `${subject} is not served by any step.` });
    }
  }
  const citing = new Set(intent.requirements.flatMap(({ number }) => served[number] ?? []));
  for (const change of changes) {
    if (
      change.kind !== "added" ||
      change.after.kind !== "step" ||
      findStep(catalog, change.after.step)?.effect === "read"
    )
      continue;
    if ([change.after, ...ancestorsOf(workflow, change.nodeId)].some(({ id }) => citing.has(id))) continue;
    const message = `“${describeNode(change.after, catalog)}” serves no requirement. Cite one, or take it out.`;
    findings.push({ guard: "coverage", nodeId: change.nodeId, message });
  }
  return findings;
}

/** In an edit, the requirements whose steps are all as they were. Either they already held, or the plan skipped them. */
export function unchangedRequirements({ workflow, served }: Candidate, intent: Intent, changes: Change[]): string[] {
  const changed = new Set(changes.map(({ nodeId }) => nodeId));
  const isChanged = (id: string): boolean => {
    const node = findNode(workflow, id);
    return changed.has(id) || (node !== undefined && walkNodes([node]).some((inner) => changed.has(inner.id)));
  };
  return intent.requirements
    .filter(({ number, kind }) => kind !== "removal" && served[number]?.some(isChanged) === false)
    .map(
      ({ number, text }) => `Nothing was changed for requirement ${number} (“${text}”). Check that it already holds.`,
    );
}
