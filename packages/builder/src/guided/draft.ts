import {
  applyEdits,
  childLists,
  constantValue,
  type Edit,
  findNode,
  findStep,
  findTrigger,
  inputAt,
  isJsonObject,
  type JsonSchema,
  type Node,
  type ObjectExpression,
  type Place,
  schemasFor,
  toExpression,
  TRIGGER_ID,
  walkNodes,
  type Workflow,
} from "@heddle/language";
import { ancestorsOf, positionOf } from "@heddle/language/edits/positions";
import { allExpressions } from "../build/expressions.ts";
import type { Entry } from "../discover/render-catalog.ts";
import type { Guided, Session } from "./state.ts";

export function edit(guided: Guided, ...edits: Edit[]): void {
  const result = applyEdits(guided.draft, edits);
  if (!result.ok) throw new Error(result.error);
  guided.draft = result.workflow;
}

export function nextPlace({ draft, current, isOtherwise }: Guided): Place {
  const node = current === null ? undefined : findNode(draft, current);
  if (current === TRIGGER_ID) return { parent: null, index: 0 };
  if (!node) return { parent: null, index: draft.steps.length };
  const list = childLists(node).at(isOtherwise ? -1 : 0);
  return list?.nodes.length === 0 ? { parent: node.id, slot: list.slot, index: 0 } : { after: node.id };
}

export function append(guided: Guided, node: Node): void {
  edit(guided, { op: "insert", at: nextPlace(guided), nodes: [node] });
  Object.assign(guided, { current: node.id, isOtherwise: false });
}

/** A branch or a loop that held nothing else goes with it. */
export function removeCurrent(guided: Guided): void {
  const node = positionOf(guided.draft, guided.current ?? "").node;
  const blocks = ancestorsOf(guided.draft, node.id);
  const size = (each: Node): number => [...walkNodes([each])].length;
  const emptied = blocks.findLast((block, at) => size(block) === size(node) + at + 1);
  edit(guided, { op: "remove", ids: [(emptied ?? node).id] });
  Object.assign(guided, { current: null, superseded: [] });
}

/** Notes which of the request's words a node stands for. */
export function mean(guided: Guided, nodeId: string, words: string): void {
  guided.meanings = { ...guided.meanings, [nodeId]: `${guided.meanings[nodeId] ?? ""} ${words}` };
}

/** For a question that is put only once. */
export function isFirstTime(guided: Guided, question: string): boolean {
  if (guided.asked.includes(question)) return false;
  guided.asked = [...guided.asked, question];
  return true;
}

export function inputOf({ draft }: Pick<Guided, "draft">, nodeId: string): ObjectExpression | undefined {
  const node = nodeId === TRIGGER_ID ? draft.trigger : findNode(draft, nodeId);
  return node && "input" in node ? node.input : undefined;
}

export const namesRead = (workflow: Workflow): Set<string> =>
  new Set(allExpressions(workflow).flatMap(({ expression }) => (expression.kind === "name" ? [expression.name] : [])));

/** The new steps that only find or work something out, and whose result nothing reads. */
export function unusedResults({ guided: { draft, base }, catalog }: Session): Node[] {
  const read = namesRead(draft);
  return [...walkNodes(draft.steps)].filter(
    (node) =>
      node.kind === "step" &&
      node.name !== undefined &&
      !read.has(node.name) &&
      findStep(catalog, node.step)?.effect === "read" &&
      !findNode(base, node.id),
  );
}

/** The catalog entry that a step or the trigger calls, and its input schema for what has been given so far. */
export function callAt(
  { guided: { draft }, catalog }: Session,
  nodeId: string,
): { entry: Entry; schema: JsonSchema } | undefined {
  const node = nodeId === TRIGGER_ID ? undefined : findNode(draft, nodeId);
  const call =
    node?.kind === "step"
      ? { entry: findStep(catalog, node.step), input: node.input }
      : nodeId === TRIGGER_ID &&
        draft.trigger && { entry: findTrigger(catalog, draft.trigger.name), input: draft.trigger.input };
  return call && call.entry
    ? { entry: call.entry, schema: schemasFor(catalog, call.entry, call.input).input }
    : undefined;
}

/** A webhook or a run by hand says nothing of its data, so a field that the workflow reads is declared, and checked on arrival. */
export function declareBodyField(guided: Guided, field: string, schema: JsonSchema): void {
  const key = guided.draft.trigger?.name === "manual" ? "input" : "body";
  const declared = guided.draft.trigger && constantValue(inputAt(guided.draft.trigger.input, key));
  const body: JsonSchema = isJsonObject(declared) ? (declared as JsonSchema) : { type: "object" };
  const properties = { [field]: schema, ...body.properties };
  const required = [...new Set([...(body.required ?? []), field])];
  edit(guided, {
    op: "update",
    id: TRIGGER_ID,
    input: [key],
    value: toExpression({ ...body, properties, required } as never),
  });
}
