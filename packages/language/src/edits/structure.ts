import { childLists, walkNodes, withChildList } from "../tree/nodes.ts";
import { type Node, TRIGGER_ID, type Workflow } from "../tree/workflow.ts";
import type { Edit, Place } from "./edit.ts";
import {
  ancestorsOf,
  outermost,
  type Position,
  positionOf,
  positionsOf,
  readList,
  resolvePlace,
  writeList,
} from "./positions.ts";
import { type Applied, refuse } from "./refusal.ts";

export function insertNodes(workflow: Workflow, at: Place, nodes: Node[]): Applied {
  const { list, index } = resolvePlace(workflow, at);
  requireNewIds(workflow, nodes);
  return {
    workflow: writeList(workflow, list, readList(workflow, list).toSpliced(index, 0, ...nodes)),
    undo: [{ op: "remove", ids: nodes.map(({ id }) => id) }],
  };
}

export function removeNodes(workflow: Workflow, ids: string[]): Applied {
  if (ids.includes(TRIGGER_ID)) {
    const rest = removeNodes(
      { ...workflow, trigger: null },
      ids.filter((id) => id !== TRIGGER_ID),
    );
    return { ...rest, undo: [...rest.undo, { op: "update", workflow: { trigger: workflow.trigger } }] };
  }
  const removed = select(workflow, ids);
  return { workflow: without(workflow, removed), undo: putBack(removed) };
}

export function moveNodes(workflow: Workflow, ids: string[], to: Place): Applied {
  const moved = select(workflow, ids);
  const movedIds = new Set(moved.map(({ node }) => node.id));
  const { list, index } = resolvePlace(workflow, to);
  const around = list.parent === null ? [] : [list.parent, ...ancestorsOf(workflow, list.parent).map(({ id }) => id)];
  if (around.some((id) => movedIds.has(id))) refuse("A block cannot be moved inside itself.");
  const stayingBefore = readList(workflow, list).filter((node, at) => at < index && !movedIds.has(node.id)).length;
  const rest = without(workflow, moved);
  const nodes = moved.map(({ node }) => node);
  return {
    workflow: writeList(rest, list, readList(rest, list).toSpliced(stayingBefore, 0, ...nodes)),
    undo: [{ op: "remove", ids: [...movedIds] }, ...putBack(moved)],
  };
}

export function wrapNodes(workflow: Workflow, ids: string[], block: Node): Applied {
  const wrapped = select(workflow, ids);
  const first = wrapped[0] ?? refuse("Choose at least one step to wrap.");
  if (wrapped.some(({ siblings, index }, offset) => siblings !== first.siblings || index !== first.index + offset)) {
    refuse("Only steps that follow one another in the same branch can be wrapped together.");
  }
  const inside = childLists(block)[0] ?? refuse("Steps can only be wrapped in a branch, loop, parallel or try block.");
  requireNewIds(workflow, [block]);
  const filled = withChildList(block, inside.slot, [...inside.nodes, ...wrapped.map(({ node }) => node)]);
  return {
    workflow: writeList(workflow, first.list, first.siblings.toSpliced(first.index, wrapped.length, filled)),
    undo: [{ op: "remove", ids: [block.id] }, ...putBack(wrapped)],
  };
}

export function replaceNode(workflow: Workflow, id: string, replacement: Node): Applied {
  const { node, list, siblings, index } = positionOf(workflow, id);
  const next = replacement.id === id ? replacement : { ...replacement, id };
  requireNewIds(workflow, [next], node);
  return { workflow: writeList(workflow, list, siblings.with(index, next)), undo: [{ op: "update", id, node }] };
}

function select(workflow: Workflow, ids: string[]): Position[] {
  for (const id of ids) positionOf(workflow, id);
  return outermost(workflow, ids);
}

function without(workflow: Workflow, removed: Position[]): Workflow {
  const ids = new Set(removed.map(({ node }) => node.id));
  const holders = new Set([...ids].flatMap((id) => ancestorsOf(workflow, id)));
  function prune(nodes: Node[]): Node[] {
    if (!nodes.some((node) => ids.has(node.id) || holders.has(node))) return nodes;
    return nodes
      .filter((node) => !ids.has(node.id))
      .map((node) =>
        holders.has(node)
          ? childLists(node).reduce((block, list) => withChildList(block, list.slot, prune(list.nodes)), node)
          : node,
      );
  }
  return { ...workflow, steps: prune(workflow.steps), loose: prune(workflow.loose) };
}

/** One insert for each run of neighbours. In document order, each index is right by the time that it is used. */
function putBack(removed: Position[]): Edit[] {
  const inserts: Extract<Edit, { op: "insert" }>[] = [];
  removed.forEach(({ node, list, siblings, index }, at) => {
    const previous = removed[at - 1];
    if (previous?.siblings === siblings && previous.index === index - 1) inserts.at(-1)!.nodes.push(node);
    else inserts.push({ op: "insert", at: { ...list, index }, nodes: [node] });
  });
  return inserts;
}

function requireNewIds(workflow: Workflow, nodes: Node[], replaced?: Node): void {
  const freed = new Set([...walkNodes(replaced ? [replaced] : [])].map(({ id }) => id));
  const positions = positionsOf(workflow);
  const seen = new Set([TRIGGER_ID]);
  for (const { id } of walkNodes(nodes)) {
    if (!/^[A-Za-z0-9]+$/.test(id)) refuse(`"${id}" cannot be a step's id. Use only letters and digits.`);
    if (seen.has(id) || (positions.has(id) && !freed.has(id))) {
      refuse(`The id "${id}" is already taken. Give each new step a new id.`);
    }
    seen.add(id);
  }
}
