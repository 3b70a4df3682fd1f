import type { Workflow } from "../tree/workflow.ts";
import type { Edit, EditResult } from "./edit.ts";
import { type Applied, EditRefusal } from "./refusal.ts";
import { renameDeclaration } from "./rename.ts";
import { insertNodes, moveNodes, removeNodes, replaceNode, wrapNodes } from "./structure.ts";
import { updateFields, updateInput } from "./update.ts";
import { findFlaws } from "./well-formed.ts";

/** Applies a batch whole or not at all. Applying `undo` to the result gives the workflow as it was. */
export function applyEdits(workflow: Workflow, edits: readonly Edit[]): EditResult {
  const applied: Applied[] = [];
  let current = workflow;
  for (const [index, edit] of edits.entries()) {
    try {
      applied.push(applyEdit(current, edit));
    } catch (error) {
      if (error instanceof EditRefusal) return { ok: false, error: error.message, index };
      throw error;
    }
    current = applied[index]!.workflow;
  }

  // Only the end counts: a batch may add a step before it removes the one whose name it takes.
  const flaws = findFlaws(current);
  const old = new Set(flaws.length > 0 ? findFlaws(workflow).map(({ message }) => message) : []);
  const flaw = flaws.find(({ message }) => !old.has(message));
  if (flaw) {
    const index = applied.findIndex((state) =>
      findFlaws(state.workflow).some(({ message }) => message === flaw.message),
    );
    return { ok: false, error: flaw.message, index };
  }
  return { ok: true, workflow: current, undo: applied.toReversed().flatMap(({ undo }) => undo) };
}

function applyEdit(workflow: Workflow, edit: Edit): Applied {
  switch (edit.op) {
    case "insert":
      return insertNodes(workflow, edit.at, edit.nodes);
    case "update":
      if ("workflow" in edit) return updateFields(workflow, edit.workflow);
      if ("node" in edit) return replaceNode(workflow, edit.id, edit.node);
      return updateInput(workflow, edit.id, edit.input, edit.value);
    case "move":
      return moveNodes(workflow, edit.ids, edit.to);
    case "wrap":
      return wrapNodes(workflow, edit.ids, edit.block);
    case "remove":
      return removeNodes(workflow, edit.ids);
    case "rename":
      return renameDeclaration(workflow, edit);
  }
}
