import { childLists, type Node, printExpression, type Workflow } from "@heddle/language";

type Standing = { node: Node; loops: string };

function standings(nodes: Node[], loops = "", found = new Map<string, Standing>()): Map<string, Standing> {
  for (const node of nodes) {
    found.set(node.id, { node, loops });
    const repeats = node.kind === "for" || node.kind === "while" || node.kind === "each";
    for (const list of childLists(node))
      standings(list.nodes, repeats ? `${loops}${node.kind}:${node.id}/` : loops, found);
  }
  return found;
}

function inputOf(standing: Standing | undefined): string | undefined {
  return standing?.node.kind === "step" ? printExpression(standing.node.input) : undefined;
}

/**
 * Why a run that has made these writes cannot safely go on under another version, if it cannot. A write is known
 * by its step's id and the loops around it, so one that was moved or remade would look as if it had not happened.
 */
export function resumeProblem(
  before: Workflow,
  after: Workflow,
  written: { nodeId: string; step: string }[],
): string | undefined {
  if (before.trigger?.name !== after.trigger?.name) return "The latest version has another trigger than this run's.";
  const [was, now] = [standings(before.steps), standings(after.steps)];
  const stepOf = (standing: Standing | undefined): string | undefined =>
    standing?.node.kind === "step" ? standing.node.step : undefined;
  for (const { nodeId, step } of written) {
    const [old, kept] = [was.get(nodeId), now.get(nodeId)];
    const moved = old && kept && old.loops !== kept.loops;
    const name = stepOf(old) ?? step;
    const gone = stepOf(kept) !== name;
    const added = now.entries().some(([id, standing]) => stepOf(standing) === name && stepOf(was.get(id)) !== name);
    if (moved || (gone && added)) {
      const change = moved ? "moved that step into or out of a loop" : "replaced that step with a new one";
      return `This run has already done ${step}, and the latest version ${change}, so it would be done again.`;
    }
    // In code, an edited step can be told from a new one beside it only by guessing.
    if (added && inputOf(old) !== inputOf(kept)) {
      return `This run has already done ${step}, and the latest version both edits that step and adds another like it, so it could be done again.`;
    }
  }
  return undefined;
}
