import type { Expression, ObjectExpression } from "../tree/expression.ts";
import { TRIGGER_ID, type Workflow } from "../tree/workflow.ts";
import type { Edit } from "./edit.ts";
import { positionOf } from "./positions.ts";
import { type Applied, refuse } from "./refusal.ts";
import { replaceNode } from "./structure.ts";

type Fields = Extract<Edit, { workflow: unknown }>["workflow"];

const FIELDS = ["name", "description", "trigger", "eventName", "oneAtATime", "tests"] as const;

export function updateFields(workflow: Workflow, fields: Fields): Applied {
  if (fields.name === null || fields.name?.trim() === "") refuse("A workflow needs a name.");
  const next: Record<string, unknown> = { ...workflow };
  const before: Record<string, unknown> = {};
  for (const key of FIELDS) {
    if (fields[key] === undefined) continue;
    before[key] = workflow[key] ?? null;
    if (fields[key] !== null || key === "trigger") next[key] = fields[key];
    else if (key === "tests") next[key] = [];
    else delete next[key];
  }
  return { workflow: next as Workflow, undo: [{ op: "update", workflow: before as Fields }] };
}

export function updateInput(workflow: Workflow, id: string, path: string[], value: Expression | null): Applied {
  if (id === TRIGGER_ID) {
    const trigger = workflow.trigger ?? refuse("This workflow has no trigger yet. Set one first.");
    return updateFields(workflow, { trigger: { ...trigger, input: withInput(trigger.input, path, value) } });
  }
  const { node } = positionOf(workflow, id);
  if (node.kind !== "step")
    refuse(`"${id}" is a block of the kind "${node.kind}" and has no inputs. Replace the node.`);
  return replaceNode(workflow, id, { ...node, input: withInput(node.input, path, value) });
}

/** Sets the value at a path, making the objects on the way; `null` removes it. A number in the path indexes a list. */
export function withInput(input: ObjectExpression, path: string[], value: Expression | null): ObjectExpression {
  const next = setAt(input, path, 0, value) ?? { kind: "object", entries: [] };
  return next.kind === "object" ? next : refuse("A step's inputs must be an object. Name the input to set.");
}

function setAt(current: Expression | null, path: string[], depth: number, value: Expression | null): Expression | null {
  const key = path[depth];
  if (key === undefined) return value;
  if (current === null && value === null) return null;
  const holder = current ?? { kind: "object", entries: [] };
  const name = path.slice(0, depth).join(".");
  if (holder.kind === "array") {
    const index = /^\d+$/.test(key) ? Number(key) : Infinity;
    const item = holder.items[index] ?? null;
    if (index > holder.items.length || item?.kind === "spread") refuse(`The list "${name}" has no item ${key}.`);
    const next = setAt(item, path, depth + 1, value);
    return { ...holder, items: next ? holder.items.toSpliced(index, 1, next) : holder.items.toSpliced(index, 1) };
  }
  if (holder.kind !== "object") refuse(`"${name}" is one whole value, so "${key}" cannot be set alone. Set "${name}".`);
  const index = holder.entries.findLastIndex((entry) => entry.kind === "property" && entry.key === key);
  const next = setAt(holder.entries[index]?.value ?? null, path, depth + 1, value);
  if (next === null) {
    return { ...holder, entries: holder.entries.filter((entry) => entry.kind !== "property" || entry.key !== key) };
  }
  const entry = { kind: "property", key, value: next } as const;
  return { ...holder, entries: index < 0 ? [...holder.entries, entry] : holder.entries.with(index, entry) };
}
