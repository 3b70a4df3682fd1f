import { FORMAT_VERSION, type Workflow } from "../tree/workflow.ts";
import { isJsonObject, type JsonObject } from "../values/json.ts";

/** Turns a stored tree of one format into the next. */
export type Migration = (stored: JsonObject) => JsonObject;

/**
 * The first takes format 1 to 2, and so on. To change the tree's shape: raise `FORMAT_VERSION`, add a migration
 * here, and save a sample of the new format beside the others in the tests, which open every one.
 */
export const MIGRATIONS: readonly Migration[] = [];

export function migrate(stored: unknown, migrations: readonly Migration[]): JsonObject {
  if (!isJsonObject(stored) || !Number.isInteger(stored.format) || Number(stored.format) < 1) {
    throw new Error("This is not a stored workflow: it has no format number.");
  }
  const format = Number(stored.format);
  if (format > migrations.length + 1) {
    throw new Error(
      `This workflow was saved by a newer Heddle (format ${format}; this one reads up to ${FORMAT_VERSION}). Upgrade Heddle to open it.`,
    );
  }
  return migrations
    .slice(format - 1)
    .reduce((tree, step) => ({ ...step(tree), format: Number(tree.format) + 1 }), stored);
}

/** Opens a tree that any release of Heddle stored. Input from outside goes through `workflowSchema` instead. */
export function loadWorkflow(stored: unknown): Workflow {
  return migrate(stored, MIGRATIONS) as unknown as Workflow;
}
