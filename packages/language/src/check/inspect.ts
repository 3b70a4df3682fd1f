import type { Catalog } from "../catalog/catalog.ts";
import type { JsonSchema } from "../catalog/schema.ts";
import type { Expression } from "../tree/expression.ts";
import { TRIGGER_ID, type Workflow } from "../tree/workflow.ts";
import { schemaOfType } from "../types/to-schema.ts";
import { ANY, membersOf, type Type } from "../types/type.ts";
import { walkWorkflow } from "./check.ts";
import type { Context } from "./context.ts";
import { infer } from "./infer/infer.ts";

/** `schema` is its own root. `nodeId` is the node that declares the name, or `trigger`. */
export type ScopeEntry = { name: string; schema: JsonSchema; nodeId: string; variable?: true; optional?: true };

/** Looks at the check as it reaches a node. An id that is not among the steps, such as a loose node's, means the end. */
function inspectAt<Result>(
  workflow: Workflow,
  catalog: Catalog,
  nodeId: string,
  look: (context: Context) => Result,
): Result | undefined {
  let result: Result | undefined;
  walkWorkflow(
    workflow,
    catalog,
    {},
    {
      node(context) {
        if (!context.node || context.node.id === nodeId || nodeId === TRIGGER_ID) result ??= look(context);
      },
    },
  );
  return result;
}

/** The names that a node's own expressions can use, outermost first, as the conditions around it narrow them. */
export function scopeAt(workflow: Workflow, catalog: Catalog, nodeId: string): ScopeEntry[] {
  const entries = inspectAt(workflow, catalog, nodeId, ({ scope, flow }) =>
    scope.visible().map((binding): ScopeEntry => {
      const type = flow.typeOf(binding);
      const optional = membersOf(type).some(({ kind }) => kind === "undefined");
      return {
        name: binding.name,
        schema: schemaOfType(type),
        nodeId: binding.nodeId,
        ...(binding.variable && { variable: true }),
        ...(optional && { optional }),
      };
    }),
  );
  return entries ?? [];
}

type TypesByNode = Map<string | undefined, Map<Expression, Type>>;

const recorded = new WeakMap<Workflow, { catalog: Catalog; types: TypesByNode }>();

function typesIn(workflow: Workflow, catalog: Catalog): TypesByNode {
  const known = recorded.get(workflow);
  if (known?.catalog === catalog) return known.types;
  const types: TypesByNode = new Map();
  walkWorkflow(
    workflow,
    catalog,
    {},
    {
      expression({ node }, expression, type) {
        types.set(node?.id, (types.get(node?.id) ?? new Map<Expression, Type>()).set(expression, type));
      },
    },
  );
  recorded.set(workflow, { catalog, types });
  return types;
}

/** The schema of an expression at a node. For the node's own expressions and their parts, the workflow is walked only once. */
export function schemaOfExpression(
  workflow: Workflow,
  catalog: Catalog,
  nodeId: string,
  expression: Expression,
): JsonSchema {
  const own = typesIn(workflow, catalog).get(nodeId)?.get(expression);
  return schemaOfType(own ?? inspectAt(workflow, catalog, nodeId, (context) => infer(context, expression)) ?? ANY);
}
