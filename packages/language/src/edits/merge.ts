import { childLists, walkNodes, withChildList } from "../tree/nodes.ts";
import { type Node, TRIGGER_ID, type Trigger, type Workflow } from "../tree/workflow.ts";
import { applyEdits } from "./apply.ts";
import { freshName, namesIn } from "./declarations.ts";
import { mergeFields, mergeKeyed, mergeOrder, mergeValue } from "./merge-values.ts";
import { ancestorsOf, type ListAddress, positionsOf } from "./positions.ts";
import { sameData } from "./same.ts";
import { shellOf } from "./shell.ts";
import { findFlaws } from "./well-formed.ts";

/** Something that both sides changed, in different ways. It has no `nodeId` when it is about the workflow itself. */
export type Conflict = { nodeId?: string; message: string };
export type Merge = { workflow: Workflow; conflicts: Conflict[] };

type Sides = [base: Workflow, ours: Workflow, theirs: Workflow];
type Report = (nodeId: string | undefined, message: string) => void;

/** A three-way merge by node id. In each conflict ours stands, so swap the two sides to let theirs stand. */
export function mergeWorkflows(base: Workflow, ours: Workflow, theirs: Workflow): Merge {
  if (sameData(base, theirs) || sameData(ours, theirs)) return { workflow: ours, conflicts: [] };
  if (sameData(base, ours)) return { workflow: theirs, conflicts: [] };

  const conflicts = new Map<string, Conflict>();
  const report: Report = (nodeId, message) => {
    conflicts.set(`${nodeId} ${message}`, nodeId === undefined ? { message } : { nodeId, message });
  };
  const sides: Sides = [base, withoutNameClashes(base, ours, theirs), theirs];
  const settings = mergeSettings(sides, report);
  const lists = mergeNodes(sides, report);
  const merged = lists && { ...settings, ...lists };
  if (merged && findFlaws(merged).length === 0) return { workflow: merged, conflicts: [...conflicts.values()] };
  report(undefined, "Both rearranged the same steps, in ways that do not fit together.");
  return { workflow: ours, conflicts: [...conflicts.values()] };
}

/** Two people who each add a step get the same suggested name for its result. */
function withoutNameClashes(base: Workflow, ours: Workflow, theirs: Workflow): Workflow {
  const old = namesIn(base);
  const theirNames = namesIn(theirs);
  let renamed = ours;
  for (const [id, { node }] of positionsOf(ours)) {
    if (node.kind === "assign" || !("name" in node) || !node.name) continue;
    if (positionsOf(theirs).has(id) || old.has(node.name) || !theirNames.has(node.name)) continue;
    const name = freshName(node.name, namesIn(renamed).union(theirNames));
    const result = applyEdits(renamed, [{ op: "rename", id, name }]);
    if (result.ok) renamed = result.workflow;
  }
  return renamed;
}

function mergeSettings(sides: Sides, report: Report): Workflow {
  const [base, ours, theirs] = sides.map((side) => ({ ...side, trigger: null, steps: [], loose: [], tests: [] }));
  const triggers = sides.map(({ trigger }) => trigger) as [Trigger, Trigger, Trigger];
  const sameKind = triggers.every((trigger) => trigger && trigger.name === triggers[0].name);
  const onTrigger = (): void => report(TRIGGER_ID, "Both changed the trigger.");
  return {
    ...mergeFields(base!, ours!, theirs!, () => report(undefined, "Both changed the workflow's name or settings.")),
    trigger: sameKind ? mergeFields(...triggers, onTrigger) : mergeValue(...triggers, onTrigger),
    tests: mergeKeyed(
      [sides[0].tests, sides[1].tests, sides[2].tests],
      ({ name }) => name,
      () => report(undefined, "Both changed the same test."),
    ),
  };
}

/** `null` when some node is left with no way to it, as when each side moved a block into the other. */
function mergeNodes(sides: Sides, report: Report): Pick<Workflow, "steps" | "loose"> | null {
  const kept = new Map<string, Node>();
  const members = new Map<string, Set<string>>();
  for (const id of survivors(sides, report)) {
    const [base, ours, theirs] = sides.map((side) => positionsOf(side).get(id));
    const either = (ours ?? theirs)!;
    let [node, list] = [either.node, either.list];
    if (ours && theirs) {
      node = mergeShell(base?.node, ours.node, theirs.node, () => report(id, "Both changed this step."));
      list = mergeValue(base?.list, ours.list, theirs.list, () => report(id, "Both moved this step."))!;
    }
    kept.set(id, node);
    members.set(keyOf(list), (members.get(keyOf(list)) ?? new Set<string>()).add(id));
  }

  const orders = sides.map((side) => Map.groupBy(positionsOf(side).values(), ({ list }) => keyOf(list)));
  let placed = 0;
  function build(list: ListAddress): Node[] {
    const key = keyOf(list);
    const lists = orders.map((order) => order.get(key)?.map(({ node }) => node.id) ?? []);
    const onConflict = (): void => report(list.parent ?? undefined, "Both changed the order of the same steps.");
    return mergeOrder(lists as [string[], string[], string[]], members.get(key) ?? new Set(), onConflict).map((id) => {
      placed += 1;
      const node = kept.get(id)!;
      return childLists(node).reduce(
        (block, { slot }) => withChildList(block, slot, build({ parent: id, slot })),
        node,
      );
    });
  }
  const merged = { steps: build({ parent: null }), loose: build({ parent: null, loose: true }) };
  return placed === kept.size && !slotsShifted(sides) ? merged : null;
}

function mergeShell(base: Node | undefined, ours: Node, theirs: Node, onConflict: () => void): Node {
  const shells = [base && shellOf(base), shellOf(ours), shellOf(theirs)] as [Node, Node, Node];
  const sameStep = [base, theirs].every((node) => node && typeOf(node) === typeOf(ours));
  return sameStep ? mergeFields(...shells, onConflict) : mergeValue(...shells, onConflict);
}

/** The ids that the merged workflow has. Removing what the other side changed is a conflict. */
function survivors([base, ours, theirs]: Sides, report: Report): Set<string> {
  const [inBase, inOurs, inTheirs] = [positionsOf(base), positionsOf(ours), positionsOf(theirs)];
  const ids = new Set<string>();
  for (const [id, { node, list }] of inOurs) {
    const old = inBase.get(id);
    if (!old || inTheirs.has(id)) ids.add(id);
    else if (!sameData(old.node, node) || !sameData(old.list, list)) {
      report(id, "This step was changed here and removed there.");
      for (const inner of walkNodes([node])) ids.add(inner.id);
    }
  }
  for (const [id, { node, list }] of inTheirs) {
    if (inOurs.has(id)) continue;
    const old = inBase.get(id);
    const inRemovedBlock = ancestorsOf(theirs, id).some((block) => inBase.has(block.id) && !inOurs.has(block.id));
    if (!old && !inRemovedBlock) ids.add(id);
    else if (!old || !sameData(old.node, node) || !sameData(old.list, list)) {
      report(id, "This step was removed here and changed there.");
    }
  }
  return ids;
}

/** Branches are known by position. If one side added or removed one, what the other put in them may land wrongly. */
function slotsShifted([base, ours, theirs]: Sides): boolean {
  const contents = (node: Node): string[][] => childLists(node).map(({ nodes }) => nodes.map(({ id }) => id));
  return positionsOf(base)
    .values()
    .some(({ node }) => {
      const [a, b] = [ours, theirs].map((side) => positionsOf(side).get(node.id)?.node);
      if (!a || !b) return false;
      const [old, left, right] = [contents(node), contents(a), contents(b)];
      const resized = left.length !== old.length || right.length !== old.length;
      return resized && !sameData(left, old) && !sameData(right, old) && !sameData(left, right);
    });
}

function typeOf(node: Node): string {
  return node.kind === "step" ? `step ${node.step}` : node.kind;
}

function keyOf(list: ListAddress): string {
  return list.parent === null ? (list.loose ? "loose" : "steps") : `${list.parent}/${list.slot}`;
}
