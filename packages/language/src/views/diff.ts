import { type Position, positionsOf } from "../edits/positions.ts";
import { sameData } from "../edits/same.ts";
import { shellOf } from "../edits/shell.ts";
import type { Expression } from "../tree/expression.ts";
import { type Node, TRIGGER_ID, type Trigger, type Workflow } from "../tree/workflow.ts";

/** `input` is the dotted path of a step's input. Any other difference names the node's own field. */
export type FieldChange = { input: string; before?: Expression; after?: Expression } | { field: string };

export type Change =
  /** A block and each node inside it are listed apart. */
  | { kind: "added"; nodeId: string; after: Node }
  | { kind: "removed"; nodeId: string; before: Node }
  | { kind: "changed"; nodeId: string; before: Node; after: Node; fields: FieldChange[] }
  | { kind: "moved"; nodeId: string; before: Node; after: Node }
  | { kind: "trigger"; nodeId: typeof TRIGGER_ID; before: Trigger | null; after: Trigger | null; fields: FieldChange[] }
  | { kind: "setting"; nodeId?: undefined; field: (typeof SETTINGS)[number]; before: unknown; after: unknown };

const SETTINGS = ["name", "description", "eventName", "oneAtATime", "tests"] as const;

/** What differs, by node id: settings, the trigger, the nodes in `after`'s order, then the removed ones. */
export function diffWorkflows(before: Workflow, after: Workflow): Change[] {
  const changes: Change[] = SETTINGS.filter((field) => !sameData(before[field], after[field])).map((field) => ({
    kind: "setting",
    field,
    before: before[field],
    after: after[field],
  }));
  if (!sameData(before.trigger, after.trigger)) {
    const fields = diffFields(before.trigger ?? {}, after.trigger ?? {});
    changes.push({ kind: "trigger", nodeId: TRIGGER_ID, before: before.trigger, after: after.trigger, fields });
  }

  const old = positionsOf(before);
  const moved = findMoved(old, positionsOf(after));
  for (const [nodeId, { node }] of positionsOf(after)) {
    const was = old.get(nodeId)?.node;
    if (!was) {
      changes.push({ kind: "added", nodeId, after: node });
      continue;
    }
    const fields = was === node ? [] : diffFields(shellOf(was), shellOf(node));
    if (fields.length > 0) changes.push({ kind: "changed", nodeId, before: was, after: node, fields });
    if (moved.has(nodeId)) changes.push({ kind: "moved", nodeId, before: was, after: node });
  }
  for (const [nodeId, { node }] of old) {
    if (!positionsOf(after).has(nodeId)) changes.push({ kind: "removed", nodeId, before: node });
  }
  return changes;
}

function diffFields(before: Record<string, unknown>, after: Record<string, unknown>): FieldChange[] {
  return Object.keys({ ...before, ...after })
    .filter((field) => !sameData(before[field], after[field]))
    .flatMap((field): FieldChange[] => {
      const inputs = field === "input" ? diffInputs(before.input as Expression, after.input as Expression, []) : [];
      return inputs.length > 0 ? inputs : [{ field }];
    });
}

function diffInputs(before: Expression | undefined, after: Expression | undefined, path: string[]): FieldChange[] {
  if (sameData(before, after)) return [];
  const [old, next] = [propertiesOf(before), propertiesOf(after)];
  if (!old || !next) return path.length > 0 ? [{ input: path.join("."), before, after }] : [];
  const keys = new Set([...old.keys(), ...next.keys()]);
  return [...keys].flatMap((key) => diffInputs(old.get(key), next.get(key), [...path, key]));
}

function propertiesOf(expression: Expression | undefined): Map<string, Expression> | undefined {
  if (expression?.kind !== "object") return undefined;
  const properties = expression.entries.filter((entry) => entry.kind === "property");
  if (properties.length < expression.entries.length) return undefined;
  return new Map(properties.map(({ key, value }) => [key, value]));
}

/** Those in another list, and the fewest whose moving explains a list's new order. */
function findMoved(before: ReadonlyMap<string, Position>, after: ReadonlyMap<string, Position>): Set<string> {
  const moved = new Set<string>();
  const common = after.values().filter(({ node }) => before.has(node.id));
  for (const list of Map.groupBy(common, ({ siblings }) => siblings).values()) {
    const stayed = list.filter(({ node, list: address }) => sameData(before.get(node.id)!.list, address));
    const inOrder = longestRising(stayed.map(({ node }) => before.get(node.id)!.index));
    for (const { node } of list) moved.add(node.id);
    for (const at of inOrder) moved.delete(stayed[at]!.node.id);
  }
  return moved;
}

/** The positions of a longest rising subsequence. */
function longestRising(values: number[]): number[] {
  const tails: number[] = [];
  const previous: (number | undefined)[] = [];
  values.forEach((value, at) => {
    const length = tails.findLastIndex((tail) => values[tail]! < value) + 1;
    previous[at] = tails[length - 1];
    tails[length] = at;
  });
  const positions: number[] = [];
  for (let at = tails.at(-1); at !== undefined; at = previous[at]) positions.push(at);
  return positions;
}
