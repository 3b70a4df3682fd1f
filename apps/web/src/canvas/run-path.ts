import {
  childLists,
  type Graph,
  type GraphNode,
  type Node,
  TRIGGER_ID,
  walkNodes,
  type Workflow,
} from "@heddle/language";
import { ancestorsOf } from "@heddle/language/edits/positions";
import type { NodeStatus } from "./types";

/** The ids of the graph's nodes and edges that a run passed. Only some nodes record a status, so the rest is inferred. */
export function pathOfRun(workflow: Workflow, graph: Graph, statuses: Record<string, NodeStatus>): Set<string> {
  const byId = new Map(graph.nodes.map((node) => [node.id, node]));
  const recorded = new Set(
    Object.keys(statuses).flatMap((id) => [id, ...ancestorsOf(workflow, id).map((block) => block.id)]),
  );
  const passed = new Set([TRIGGER_ID, ...recorded]);

  /** Whether the run got no further than this node. A failure that a `try` caught does not count. */
  function halts(node: Node, caught = false): boolean {
    const state = statuses[node.id]?.state ?? "succeeded";
    if (state !== "succeeded" && state !== "skipped" && !(caught && state === "failed")) return true;
    return childLists(node).some(({ slot, nodes }) =>
      nodes.some((child) => halts(child, caught || (node.kind === "try" && slot === "body"))),
    );
  }

  function leadsOn(from: GraphNode, to: GraphNode): boolean {
    if (to.role === "lane") {
      const { nodes } = childLists(to.node).find(({ slot }) => slot === to.slot)!;
      const taken = statuses[from.id]?.branches?.some((branch) => (branch < 0 ? "otherwise" : branch) === to.slot);
      return (
        taken ||
        to.node.kind === "parallel" ||
        to.slot === "body" ||
        walkNodes(nodes).some(({ id }) => recorded.has(id))
      );
    }
    if (recorded.has(to.id)) return true;
    const entersLoop = from.role === "node" && !from.folded && childLists(from.node).length > 0;
    if (entersLoop)
      return (
        to.role === "join" ||
        (to.role === "node" &&
          to.node.kind !== "step" &&
          walkNodes([from.node])
            .drop(1)
            .some(({ id }) => recorded.has(id)))
      );
    if ((from.role === "node" || from.role === "join") && halts(from.node)) return false;
    return to.role !== "node" || to.node.kind !== "step";
  }

  // Edges come in reading order, so each source is settled before its edges are.
  for (const { id, source, target, kind } of graph.edges) {
    if (passed.has(source) && kind !== "never" && leadsOn(byId.get(source)!, byId.get(target)!))
      passed.add(id).add(target);
  }
  return passed;
}
