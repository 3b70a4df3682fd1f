import { loadWorkflow, parseJson, stringifyJson, walkNodes, type Workflow } from "@heddle/language";
import { LRUCache } from "lru-cache";
import { OperationError } from "../operations/error.ts";

const MAX_TREE_CHARACTERS = 8_000_000;
const MAX_NAME_LENGTH = 200;
const LISTED_DESCRIPTION_LENGTH = 2000;

/** One save or publish reads the same text several times, and a tree is never mutated. */
const recentTrees = new LRUCache<string, Workflow>({
  max: 50,
  maxSize: MAX_TREE_CHARACTERS,
  sizeCalculation: (_tree, stored) => stored.length,
  memoMethod: (stored) => loadWorkflow(parseJson(stored)),
});

export function readTree(stored: string): Workflow {
  return recentTrees.memo(stored);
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
  if (workflow.name.trim() === "" || workflow.name.length > MAX_NAME_LENGTH) {
    throw new OperationError("unprocessable", `Give the workflow a name of 1 to ${MAX_NAME_LENGTH} characters.`);
  }
  const steps = Array.from(walkNodes(workflow.steps), (node) => (node.kind === "step" ? node.step : undefined));
  const entries = [workflow.trigger?.name, ...steps].filter((name) => name !== undefined);
  return {
    draft: writeTree(workflow),
    name: workflow.name,
    description: workflow.description?.slice(0, LISTED_DESCRIPTION_LENGTH).toWellFormed() ?? null,
    triggerName: workflow.trigger?.name ?? null,
    apps: [...new Set(entries.map((name) => name.split(".")[0] ?? name))],
  };
}
