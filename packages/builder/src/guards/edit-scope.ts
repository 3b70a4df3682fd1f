import { type Catalog, type Change, describeNode, TRIGGER_ID, walkNodes, type Workflow } from "@heddle/language";
import { ancestorsOf } from "@heddle/language/edits/positions";
import type { Finding, Intent } from "../conversation/shapes.ts";

/** Untouched steps keep their order and stay inside the blocks that held them. Only a new block may go around them. */
function findDisplaced(base: Workflow, edited: Workflow, isFixed: (id: string) => boolean): string | undefined {
  const order = (workflow: Workflow): string[] => Array.from(walkNodes(workflow.steps), ({ id }) => id).filter(isFixed);
  const holders = (workflow: Workflow, id: string): string =>
    ancestorsOf(workflow, id)
      .map((block) => block.id)
      .filter(isFixed)
      .join();
  const after = order(edited);
  return order(base)
    .filter((id) => after.includes(id))
    .find((id, at) => after[at] !== id || holders(base, id) !== holders(edited, id));
}

/** An edit changes something, and nothing that the confirmed task does not name. */
export function checkEditScope(
  base: Workflow,
  edited: Workflow,
  intent: Intent,
  changes: Change[],
  catalog: Catalog,
): Finding[] {
  if (changes.length === 0)
    return [{ guard: "no-change", message: "The plan is the same as the open workflow: it changes nothing." }];
  const existing = new Map(Array.from(walkNodes(base.steps), (node) => [node.id, node]));
  const isFixed = (id: string): boolean => existing.has(id) && !intent.touches.includes(id);
  const removed = new Set(changes.flatMap((change) => (change.kind === "removed" ? [change.nodeId] : [])));
  const goesWithBlock = (id: string): boolean =>
    removed.has(id) && ancestorsOf(base, id).some((block) => removed.has(block.id) && !isFixed(block.id));
  const complain = (nodeId: string, verb: string): Finding => {
    const node = existing.get(nodeId);
    const subject = node ? `“${describeNode(node, catalog)}”` : "The trigger";
    return {
      guard: "edit-scope",
      nodeId,
      message: `${subject} was ${verb}, which was not asked for. Leave it exactly as it was.`,
    };
  };
  const findings = changes.flatMap((change): Finding[] => {
    if (change.kind === "trigger")
      return change.before && !intent.touches.includes(TRIGGER_ID) ? [complain(TRIGGER_ID, "changed")] : [];
    if (change.kind !== "changed" && change.kind !== "removed") return [];
    return isFixed(change.nodeId) && !goesWithBlock(change.nodeId) ? [complain(change.nodeId, change.kind)] : [];
  });
  const displaced = findDisplaced(base, edited, isFixed);
  if (displaced) findings.push(complain(displaced, "moved"));
  const removal = intent.requirements.find(({ kind }) => kind === "removal");
  if (removal && changes.every(({ kind }) => kind === "added")) {
    findings.push({
      guard: "no-change",
      message: `Requirement ${removal.number} (“${removal.text}”) was not carried out: nothing was removed.`,
    });
  }
  return findings;
}
