import { isIdentifier } from "../tree/identifiers.ts";
import { childLists, withChildList } from "../tree/nodes.ts";
import { type Node, type ParallelNode, TRIGGER_ID, type Workflow } from "../tree/workflow.ts";
import { declaredName, eventNameOf, isLibraryName, parametersOf } from "./declarations.ts";
import type { Edit } from "./edit.ts";
import { type Position, positionOf, positionsOf, writeList } from "./positions.ts";
import { type Rewrite, rewriteExpression, rewriteUses } from "./references.ts";
import { type Applied, refuse } from "./refusal.ts";
import { invalidName } from "./well-formed.ts";

type Rename = Extract<Edit, { op: "rename" }>;

export function renameDeclaration(workflow: Workflow, edit: Rename): Applied {
  const renamed = edit.id === TRIGGER_ID ? renameEvent(workflow, edit.name) : renameInNode(workflow, edit);
  // Renaming back could catch uses of the new name that were already there, so the undo restores nodes.
  const [before, after] = [workflow, renamed].map(({ steps, loose }) => [...steps, ...loose]) as [Node[], Node[]];
  const undo: Edit[] = before
    .filter((node, at) => node !== after[at])
    .map((node) => ({ op: "update", id: node.id, node }));
  if (edit.id === TRIGGER_ID) {
    undo.push({ op: "update", workflow: { eventName: workflow.eventName ?? null, oneAtATime: workflow.oneAtATime } });
  }
  return { workflow: renamed, undo };
}

function renameEvent(workflow: Workflow, name: string): Workflow {
  const old = eventNameOf(workflow);
  if (old === name) return workflow;
  requireFree(workflow, name, workflow.steps.map(declaredName));
  const { eventName: _old, oneAtATime, ...rest } = workflow;
  const rewrite = renamer(old, name);
  return {
    ...rest,
    ...(name !== "trigger" && { eventName: name }),
    ...(oneAtATime && { oneAtATime: rewriteExpression(oneAtATime, old, rewrite) }),
    steps: rewriteUses(workflow.steps, old, rewrite),
    loose: rewriteUses(workflow.loose, old, rewrite),
  };
}

function renameInNode(workflow: Workflow, { id, name, part }: Rename): Workflow {
  const position = positionOf(workflow, id);
  const { node } = position;
  if (typeof part === "number") {
    if (node.kind !== "parallel" || !node.lanes[part]) refuse(`"${id}" has no lane ${part}.`);
    return renameLane(workflow, position, node, part, name);
  }
  if (node.kind === "try" && !part) return renameParameter(workflow, position, "error", name);
  if (node.kind === "for" && part !== "index") return renameParameter(workflow, position, "item", name);
  if (node.kind === "each" && part) return renameParameter(workflow, position, part, name);
  if (part) refuse(`"${id}" has no ${part} to rename.`);
  if (node.kind !== "step" && node.kind !== "value" && node.kind !== "each" && node.kind !== "parallel") {
    refuse(`"${id}" gives no result, so it has no name to change. To label it, set its title.`);
  }
  if (node.name === name) return workflow;
  requireFree(workflow, name, visibleNames(workflow, position));
  return replaceAndRewrite(workflow, position, { ...node, name }, node.name, renamer(node.name ?? name, name));
}

function renameParameter(
  workflow: Workflow,
  position: Position,
  key: "item" | "index" | "error",
  name: string,
): Workflow {
  const { node, list, siblings, index } = position;
  const old = (node as Partial<Record<typeof key, string>>)[key];
  if (old === name) return workflow;
  const { slot, nodes } = childLists(node).at(-1)!;
  const declared = nodes.map(declaredName);
  requireFree(workflow, name, [...visibleNames(workflow, position), ...parametersOf(node, slot), ...declared]);
  const body = old === undefined || declared.includes(old) ? nodes : rewriteUses(nodes, old, renamer(old, name));
  return writeList(workflow, list, siblings.with(index, withChildList({ ...node, [key]: name }, slot, body)));
}

function renameLane(workflow: Workflow, position: Position, node: ParallelNode, lane: number, name: string): Workflow {
  if (!isIdentifier(name)) refuse(invalidName(name));
  const old = node.lanes[lane]!;
  const renamed = { ...node, lanes: node.lanes.with(lane, { ...old, name }) };
  return replaceAndRewrite(workflow, position, renamed, node.name, (use) =>
    use.kind === "member" && use.property === old.name && use.object.kind === "name" && use.object.name === node.name
      ? { ...use, property: name }
      : undefined,
  );
}

/** Loose steps can use what the workflow's own steps declare, so they follow too. */
function replaceAndRewrite(
  workflow: Workflow,
  { list, siblings, index }: Position,
  node: Node,
  name: string | undefined,
  rewrite: Rewrite,
): Workflow {
  const nodes = siblings.with(index, node);
  if (name === undefined) return writeList(workflow, list, nodes);
  const next = writeList(workflow, list, rewriteUses(nodes, name, rewrite));
  return siblings === workflow.steps ? { ...next, loose: rewriteUses(next.loose, name, rewrite) } : next;
}

function renamer(old: string, name: string): Rewrite {
  return (use, inner) => {
    if (use.kind !== "name" || use.name !== old) return undefined;
    return inner.has(name) ? refuse(alreadyUsed(name)) : { kind: "name", name };
  };
}

function visibleNames(workflow: Workflow, position: Position): (string | undefined)[] {
  const names = position.siblings.map(declaredName);
  if (position.list.parent === null) return [eventNameOf(workflow), ...names];
  const block = positionOf(workflow, position.list.parent);
  return [...visibleNames(workflow, block), ...parametersOf(block.node, position.list.slot), ...names];
}

function requireFree(workflow: Workflow, name: string, visible: (string | undefined)[]): void {
  if (!isIdentifier(name)) refuse(invalidName(name));
  const isApp = positionsOf(workflow)
    .values()
    .some(({ node }) => node.kind === "step" && node.step.startsWith(`${name}.`));
  if (isApp || isLibraryName(name) || visible.includes(name)) refuse(alreadyUsed(name));
}

function alreadyUsed(name: string): string {
  return `The name "${name}" is already in use here. Choose another.`;
}
