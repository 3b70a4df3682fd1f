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
  type Place,
  schemasFor,
  toExpression,
  TRIGGER_ID,
} from "@heddle/language";
import type { Entry } from "../discover/render-catalog.ts";
import type { Guided, Session } from "./state.ts";
import { account } from "./wording.ts";

export function edit(guided: Guided, ...edits: Edit[]): void {
  const result = applyEdits(guided.draft, edits);
  if (!result.ok) throw new Error(result.error);
  guided.draft = result.workflow;
}

export function nextPlace({ draft, current }: Guided): Place {
  const node = current === null ? undefined : findNode(draft, current);
  if (current === TRIGGER_ID) return { parent: null, index: 0 };
  if (!node) return { parent: null, index: draft.steps.length };
  const [list] = childLists(node);
  return list?.nodes.length === 0 ? { parent: node.id, slot: list.slot, index: 0 } : { after: node.id };
}

export function append(guided: Guided, node: Node): void {
  edit(guided, { op: "insert", at: nextPlace(guided), nodes: [node] });
  guided.current = node.id;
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

/** A webhook says nothing of its body, so a field that the workflow reads is declared, and checked on arrival. */
export function declareBodyField(guided: Guided, field: string, schema: JsonSchema): void {
  const declared = guided.draft.trigger && constantValue(inputAt(guided.draft.trigger.input, "body"));
  const body: JsonSchema = isJsonObject(declared) ? (declared as JsonSchema) : { type: "object" };
  const properties = { [field]: schema, ...body.properties };
  const required = [...new Set([...(body.required ?? []), field])];
  edit(guided, {
    op: "update",
    id: TRIGGER_ID,
    input: ["body"],
    value: toExpression({ ...body, properties, required } as never),
  });
  account(guided, field);
}
