import { parseJson, stringifyJson, walkNodes, type Workflow } from "@heddle/language";
import { OperationError } from "../operations/error.ts";

export const MAX_TREE_CHARACTERS = 8_000_000;

export function readTree(stored: string): Workflow {
  return parseJson(stored) as Workflow;
}

export function writeTree(workflow: Workflow): string {
  const stored = stringifyJson(workflow);
  if (stored.length <= MAX_TREE_CHARACTERS) return stored;
  throw new OperationError("too_large", "The workflow is too large to save. Split it with workflows.call.");
}

type DraftColumns = {
  draft: string;
  name: string;
  description: string | null;
  triggerName: string | null;
  apps: string[];
};

/** The draft, and the few facts about it that the list shows without opening it. */
export function draftColumns(workflow: Workflow): DraftColumns {
  const steps = Array.from(walkNodes(workflow.steps), (node) => (node.kind === "step" ? node.step : undefined));
  const entries = [workflow.trigger?.name, ...steps].filter((name) => name !== undefined);
  return {
    draft: writeTree(workflow),
    name: workflow.name,
    description: workflow.description ?? null,
    triggerName: workflow.trigger?.name ?? null,
    apps: [...new Set(entries.map((name) => name.split(".")[0] ?? name))],
  };
}
