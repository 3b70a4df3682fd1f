import {
  applyEdits,
  emptyWorkflow,
  freshName,
  mapNodes,
  namesIn,
  newNodeId,
  type Node,
  printStatements,
} from "@heddle/language";
import { declaredName } from "@heddle/language/edits/declarations";
import { loadParser } from "@/forms/load-parser";
import { toast } from "@/ui/toast";
import { edit } from "./history";
import { takenNames } from "./new-nodes";
import { placeAfterSelection, selectedNodes } from "./selection";
import type { Editor } from "./store";

/** Steps are copied as code, so they can be pasted into another workflow, a file or a message. */
export function selectionAsCode(editor: Editor): string {
  return printStatements(selectedNodes(editor.getState()).map(({ node }) => node));
}

export async function pasteCode(editor: Editor, text: string): Promise<void> {
  const { nodes } = (await loadParser()).parseStatements(text);
  if (nodes?.length) insertCopies(editor, nodes);
  else toast.error("The clipboard holds no steps. Copy some from a canvas first.");
}

export function duplicateSelection(editor: Editor): void {
  insertCopies(
    editor,
    selectedNodes(editor.getState()).map(({ node }) => node),
  );
}

/** A copy whose result name is taken gets another, and the other copies follow it. */
function insertCopies(editor: Editor, originals: Node[]): void {
  const state = editor.getState();
  const taken = takenNames(state.workflow, state.catalog);
  let copies = { ...emptyWorkflow("Copies"), steps: mapNodes(originals, (node) => ({ ...node, id: newNodeId() })) };
  for (const node of copies.steps) {
    const name = declaredName(node);
    if (name === undefined || !taken.has(name)) continue;
    const renamed = applyEdits(copies, [
      { op: "rename", id: node.id, name: freshName(name, taken.union(namesIn(copies))) },
    ]);
    if (renamed.ok) copies = renamed.workflow;
  }
  const selection = copies.steps.map(({ id }) => id);
  edit(editor, [{ op: "insert", at: placeAfterSelection(state), nodes: copies.steps }], { selection });
}
