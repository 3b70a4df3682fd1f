import { isIdentifier } from "../tree/identifiers.ts";
import { childLists } from "../tree/nodes.ts";
import type { Node, Workflow } from "../tree/workflow.ts";
import { declaredName, eventNameOf, parametersOf } from "./declarations.ts";

export type Flaw = { nodeId?: string; message: string };

/**
 * What would keep a tree from being written as code. Mistakes that code can hold, such as a name that
 * nothing declares, are left to the checker, so that a draft can pass through them.
 */
export function findFlaws(workflow: Workflow): Flaw[] {
  const flaws: Flaw[] = [];

  function visit(nodes: Node[], parameters: string[], inLoop: boolean, ownerId?: string): void {
    const declared = new Set<string>();
    const declare = (name: string, nodeId?: string): void => {
      if (!isIdentifier(name)) flaws.push({ nodeId, message: invalidName(name) });
      if (declared.has(name)) {
        flaws.push({ nodeId, message: `Two steps here would both be called "${name}". Rename one of them first.` });
      }
      declared.add(name);
    };
    for (const name of parameters) declare(name, ownerId);
    for (const node of nodes) {
      const name = declaredName(node);
      if (name !== undefined) declare(name, node.id);
      const message = shapeFlaw(node, inLoop);
      if (message) flaws.push({ nodeId: node.id, message });
      const isCallback = node.kind === "each" || node.kind === "parallel";
      const loops = node.kind === "for" || node.kind === "while" || (inLoop && !isCallback);
      for (const list of childLists(node)) {
        // As in TypeScript, the body of a `for` may declare its item's name again.
        if (node.kind === "for" && !isIdentifier(node.item))
          flaws.push({ nodeId: node.id, message: invalidName(node.item) });
        visit(list.nodes, node.kind === "for" ? [] : parametersOf(node, list.slot), loops, node.id);
      }
    }
  }

  visit(workflow.steps, [eventNameOf(workflow)], false);
  for (const node of workflow.loose) visit([node], [], true);
  return flaws;
}

export function invalidName(name: string): string {
  return `"${name}" cannot be a name. Use one word of letters and digits that is not a keyword, such as "newUser".`;
}

function shapeFlaw(node: Node, inLoop: boolean): string | undefined {
  switch (node.kind) {
    case "break":
    case "continue":
      if (inLoop) return undefined;
      return `${node.kind === "break" ? "Leaving a loop" : "Skipping to the next round"} only works inside a loop that goes in order.`;
    case "if":
      return node.branches.length > 0 ? undefined : "A branch needs at least one condition.";
    case "parallel":
      if (new Set(node.lanes.map(({ name }) => name)).size === node.lanes.length) return undefined;
      return "Each lane of a parallel block needs a name of its own.";
    case "assign":
      return isIdentifier(node.name) ? undefined : invalidName(node.name);
    default:
      return undefined;
  }
}
