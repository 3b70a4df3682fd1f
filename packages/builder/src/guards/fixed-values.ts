import {
  alternativesOf,
  type Catalog,
  type Expression,
  findStep,
  findTrigger,
  type JsonSchema,
  type ObjectExpression,
  schemaAtPath,
  schemasFor,
  TRIGGER_ID,
  walkNodes,
  type Workflow,
} from "@heddle/language";

type ValueRole = "recipient" | "place" | "time" | "zone";

/** A text written in the workflow that ends up in an input which may never be invented. */
export type FixedValue = { nodeId: string; role: ValueRole; text: string; isReference: boolean };

type Definition = { value: Expression; path: string[] };

const ANY_KEY = "*";

function definitionsIn(workflow: Workflow): Map<string, Definition[]> {
  const definitions = new Map<string, Definition[]>();
  const add = (name: string, definition: Definition): unknown =>
    definitions.set(name, [...(definitions.get(name) ?? []), definition]);
  for (const node of walkNodes(workflow.steps)) {
    if (node.kind === "value" || node.kind === "assign") add(node.name, { value: node.value, path: [] });
    if (node.kind === "for" || node.kind === "each") add(node.item, { value: node.list, path: [ANY_KEY] });
  }
  return definitions;
}

/** Gives the literals that an expression can evaluate to, or be made of, following named values and tables. */
export function literalTracer(workflow: Workflow): (expression: Expression) => (string | number)[] {
  const definitions = definitionsIn(workflow);
  function trace(e: Expression, path: string[], followed: Set<Definition>): (string | number)[] {
    const into = (part: Expression, rest = path): (string | number)[] => trace(part, rest, followed);
    switch (e.kind) {
      case "literal":
        return typeof e.value === "string" || typeof e.value === "number" ? [e.value] : [];
      case "verbatim":
        return [e.text];
      case "template":
        return e.parts.flatMap((part) => (typeof part === "string" ? [part] : into(part)));
      case "raw":
        return into(e.value);
      case "conditional":
        return [...into(e.whenTrue), ...into(e.whenFalse)];
      case "binary":
        return ["??", "||", "+"].includes(e.operator)
          ? [...into(e.left), ...into(e.right)]
          : e.operator === "&&"
            ? into(e.right)
            : [];
      case "array":
        return e.items.flatMap((item) => (item.kind === "spread" ? into(item.value) : into(item, path.slice(1))));
      case "object":
        return e.entries.flatMap((entry) => {
          if (entry.kind === "spread") return into(entry.value);
          const isPicked = entry.kind === "computed" || [undefined, ANY_KEY, entry.key].includes(path[0]);
          return isPicked ? into(entry.value, path.slice(1)) : [];
        });
      case "member":
        return into(e.object, [e.property, ...path]);
      case "index":
        return into(e.object, [ANY_KEY, ...path]);
      case "call":
        if (e.callee.kind !== "member") return [];
        return into(e.callee.object, ["find", "at"].includes(e.callee.property) ? [ANY_KEY, ...path] : path);
      case "name":
        return (definitions.get(e.name) ?? []).flatMap((definition) => {
          if (followed.has(definition)) return [];
          followed.add(definition);
          return into(definition.value, [...definition.path, ...path]);
        });
      default:
        return [];
    }
  }
  return (expression) => trace(expression, [], new Set());
}

function roleOf(schema: JsonSchema): ValueRole | undefined {
  if (schema.format === "time-zone") return "zone";
  if (schema.format === "time-span") return "time";
  return schema["x-role"] ?? (schema["x-ref"] ? "place" : undefined);
}

export function fixedValuesOf(workflow: Workflow, catalog: Catalog): FixedValue[] {
  const literalsOf = literalTracer(workflow);
  const found: FixedValue[] = [];
  function visit(nodeId: string, root: JsonSchema, e: Expression, path: (string | number)[]): void {
    const schema = schemaAtPath(root, path);
    if (!schema) return;
    const options = alternativesOf(schema, root).flatMap((option) => [
      option,
      ...(option.items ? alternativesOf(option.items, root) : []),
    ]);
    const role = options.map(roleOf).find((each) => each !== undefined);
    if (role) {
      const isReference = options.some((option) => option["x-ref"]);
      for (const text of literalsOf(e))
        if (typeof text === "string" && text.trim() !== "") found.push({ nodeId, role, text, isReference });
    } else if (e.kind === "object") {
      for (const entry of e.entries)
        if (entry.kind === "property") visit(nodeId, root, entry.value, [...path, entry.key]);
    } else if (e.kind === "array") {
      e.items.forEach((item, at) => item.kind !== "spread" && visit(nodeId, root, item, [...path, at]));
    }
  }
  const visitCall = (
    nodeId: string,
    entry: ReturnType<typeof findStep | typeof findTrigger>,
    input: ObjectExpression,
  ): void => entry && visit(nodeId, schemasFor(catalog, entry, input).input, input, []);
  if (workflow.trigger) visitCall(TRIGGER_ID, findTrigger(catalog, workflow.trigger.name), workflow.trigger.input);
  for (const node of walkNodes(workflow.steps))
    if (node.kind === "step") visitCall(node.id, findStep(catalog, node.step), node.input);
  return found;
}
