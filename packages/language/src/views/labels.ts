import { positionsOf } from "../edits/positions.ts";
import type { Catalog, StepEntry, TriggerEntry } from "../catalog/catalog.ts";
import { findStep, findTrigger } from "../catalog/find.ts";
import { alternativesOf, typesOf } from "../catalog/resolve-schema.ts";
import type { JsonSchema, SchemaType } from "../catalog/schema.ts";
import { schemasFor } from "../catalog/schemas-for.ts";
import { declaredName, eventNameOf, parametersOf } from "../edits/declarations.ts";
import { mapOwnExpressions } from "../edits/references.ts";
import type { Expression, ObjectExpression } from "../tree/expression.ts";
import { mapChildren } from "../tree/expressions.ts";
import { childLists, withChildList } from "../tree/nodes.ts";
import type { Node, Workflow } from "../tree/workflow.ts";

/** What a value is, as far as its wording needs: the shapes that it can have, and what its system calls it. */
export type Known = { shapes: JsonSchema[]; root: JsonSchema; label?: string };
type Scope = { name: string | undefined; known: Known | undefined; outer?: Scope };

const KEEPS_ITEMS = new Set(["filter", "slice", "toSorted", "toReversed"]);

const knowledge = new WeakMap<Expression, Known>();
const copies = new WeakMap<Workflow, { catalog: Catalog; copy: Workflow }>();

/** Only the expressions of a workflow that `labelled` gave are known. */
export function knownOf(e: Expression): Known | undefined {
  return knowledge.get(e);
}

/**
 * An equal workflow, whose descriptions call fields by their labels. It follows plain reads without the checker,
 * which the canvas does not wait for; whatever it cannot follow is called by its name in code.
 */
export function labelled(workflow: Workflow, catalog: Catalog): Workflow {
  const earlier = copies.get(workflow);
  if (earlier?.catalog === catalog) return earlier.copy;
  const outputOf = (entry: StepEntry | TriggerEntry | undefined, input: ObjectExpression): Known | undefined =>
    entry && rootOf(schemasFor(catalog, entry, input).output);

  function labelList(nodes: Node[], scope: Scope): Node[] {
    const list = nodes.map((original) => {
      let node = mapOwnExpressions(original, (e) => label(e, scope));
      for (const { slot, nodes: body } of childLists(node)) {
        const item = "list" in node ? itemOf(knownOf(node.list)) : undefined;
        const inner = labelList(body, withParameters(scope, parametersOf(node, slot), item));
        if (inner !== body) node = withChildList(node, slot, inner);
      }
      const name = declaredName(node);
      if (name) scope = { name, known: resultOf(node), outer: scope };
      return node;
    });
    return list.every((node, at) => node === nodes[at]) ? nodes : list;
  }

  function resultOf(node: Node): Known | undefined {
    if (node.kind === "step") return outputOf(findStep(catalog, node.step), node.input);
    return node.kind === "value" && !node.variable ? knownOf(node.value) : undefined;
  }

  const { trigger, steps } = workflow;
  const event = trigger ? outputOf(findTrigger(catalog, trigger.name), trigger.input) : undefined;
  const copy = { ...workflow, steps: labelList(steps, { name: eventNameOf(workflow), known: event }) };
  copies.set(workflow, { catalog, copy });
  return copy;
}

/** A node as `labelled` gives it. */
export function labelledNode(workflow: Workflow, catalog: Catalog, id: string): Node | undefined {
  return positionsOf(labelled(workflow, catalog)).get(id)?.node;
}

export function hasType(known: Known | undefined, type: SchemaType): boolean {
  const types = known?.shapes.flatMap((shape) => typesOf(shape) ?? []).filter((one) => one !== "null") ?? [];
  return types.length > 0 && types.every((one) => one === type);
}

export function inputsOf(
  catalog: Catalog,
  entry: StepEntry | TriggerEntry | undefined,
  input: ObjectExpression,
): Known | undefined {
  return entry && rootOf(schemasFor(catalog, entry, input).input);
}

export function rootOf(root: JsonSchema): Known {
  return { shapes: alternativesOf(root, root), root };
}

export function fieldOf(owner: Known | undefined, key: string): Known | undefined {
  const shape = owner?.shapes.find(({ properties }) => properties && Object.hasOwn(properties, key));
  if (!owner || !shape) return undefined;
  const field = shape.properties![key]!;
  const title = typeof field?.title === "string" ? field.title.trim() : "";
  // Two fields with one title, as when it names their type, could not be told apart by it.
  const isOwn =
    title !== "" && Object.values(shape.properties!).filter((other) => other?.title === field.title).length < 2;
  return { shapes: alternativesOf(field, owner.root), root: owner.root, label: isOwn ? title : undefined };
}

export function itemOf(list: Known | undefined): Known | undefined {
  const items = list?.shapes.find((shape) => shape.items)?.items;
  return list && items && { shapes: alternativesOf(items, list.root), root: list.root };
}

/** The first parameter is the item. The others only hide outer names. */
function withParameters(scope: Scope, names: string[], item: Known | undefined): Scope {
  return names.reduce((outer, name, at) => ({ name, known: at === 0 ? item : undefined, outer }), scope);
}

function label(original: Expression, scope: Scope, item?: Known): Expression {
  if (original.kind === "arrow") {
    const inner = withParameters(scope, original.params.flat(), Array.isArray(original.params[0]) ? undefined : item);
    return mapChildren(original, (body) => label(body, inner));
  }
  // A call's callee comes before its callback, which gets the items of the list that it is called on.
  let items: Known | undefined;
  const e = mapChildren(original, (child) => {
    const done = label(child, scope, items);
    if (original.kind === "call" && child === original.callee && done.kind === "member" && done.property !== "reduce")
      items = itemOf(knownOf(done.object));
    return done;
  });
  const known = follow(e, scope);
  if (!known) return e;
  // The same expression can mean something else in another workflow, so a copy carries what is known.
  const copy = { ...e };
  knowledge.set(copy, known);
  return copy;
}

function follow(e: Expression, scope: Scope): Known | undefined {
  switch (e.kind) {
    case "name": {
      let at: Scope | undefined = scope;
      while (at && at.name !== e.name) at = at.outer;
      return at?.known;
    }
    case "member":
      return fieldOf(knownOf(e.object), e.property);
    case "index":
      return e.index.kind === "literal" && typeof e.index.value === "string"
        ? fieldOf(knownOf(e.object), e.index.value)
        : itemOf(knownOf(e.object));
    case "binary":
      return e.operator === "??" ? knownOf(e.left) : undefined;
    case "call": {
      if (e.callee.kind !== "member") return undefined;
      const list = knownOf(e.callee.object);
      if (KEEPS_ITEMS.has(e.callee.property)) return list;
      return e.callee.property === "find" || e.callee.property === "at" ? itemOf(list) : undefined;
    }
    default:
      return undefined;
  }
}
