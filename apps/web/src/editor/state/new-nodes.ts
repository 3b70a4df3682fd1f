import { type Catalog, freshName, namesIn, newNodeId, toExpression } from "@heddle/language";
import type { Node, Place, StepEntry, Trigger, TriggerEntry, Workflow } from "@heddle/language";
import { ancestorsOf, resolvePlace } from "@heddle/language/edits/positions";
import { positionOf } from "@heddle/language/edits/positions";
import type { BlockKind } from "@/canvas/node-look";
import { BLANK, member, name, not } from "@/forms/expressions";

/** An app's name is taken even before one of its steps is used. */
export function takenNames(workflow: Workflow, catalog: Catalog): Set<string> {
  return namesIn(workflow).union(new Set(catalog.apps.map((app) => app.name)));
}

export function newStep(entry: StepEntry): Node {
  return { id: newNodeId(), kind: "step", step: entry.name, input: toExpression({}) };
}

export function newTrigger(entry: TriggerEntry): Trigger {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return { name: entry.name, input: toExpression(entry.name === "schedule" ? { cron: "0 9 * * 1-5", timeZone } : {}) };
}

export function newBlock(kind: BlockKind, workflow: Workflow, catalog: Catalog): Node {
  const id = newNodeId();
  const fresh = (words: string): string => freshName(words, takenNames(workflow, catalog));
  switch (kind) {
    case "if":
      return { id, kind, branches: [{ condition: BLANK, body: [] }], otherwise: [] };
    case "for":
    case "each":
      return { id, kind, item: fresh("item"), list: BLANK, body: [] };
    case "while":
      return { id, kind, condition: BLANK, body: [] };
    case "parallel":
      return { id, kind, lanes: ["lane1", "lane2"].map((lane) => ({ name: lane, body: [] })) };
    case "try":
      return { id, kind, body: [], error: fresh("error"), handler: [] };
    case "value":
      return { id, kind, name: fresh("value"), value: BLANK };
    case "assign":
      return { id, kind, name: fresh("variable"), value: BLANK };
    case "throw":
      return { id, kind, message: BLANK };
    default:
      return { id, kind };
  }
}

/** An approval only gives an answer. It is added with the branch that stops unless that answer is yes. */
export function withCompanions(node: Node, at: Place, workflow: Workflow, catalog: Catalog): Node[] {
  const { list } = resolvePlace(workflow, at);
  if (node.kind !== "step" || node.step !== "approval.request" || "loose" in list) return [node];
  const around =
    list.parent === null ? [] : [positionOf(workflow, list.parent).node, ...ancestorsOf(workflow, list.parent)];
  const scope = around.find(({ kind }) => kind !== "if" && kind !== "try")?.kind;
  const stop: Node = { id: newNodeId(), kind: scope === "for" || scope === "while" ? "continue" : "return" };
  const decision = freshName("decision", takenNames(workflow, catalog));
  const condition = not(member(name(decision), "approved"));
  return [
    { ...node, name: decision },
    { id: newNodeId(), kind: "if", branches: [{ condition, body: [stop] }], otherwise: [] },
  ];
}
