import { type Edit, type Node, type Place, sameData, toGraph, TRIGGER_ID } from "@heddle/language";
import { ancestorsOf, resolvePlace } from "@heddle/language/edits/positions";
import type { BlockKind } from "@/canvas/node-look";
import type { Cargo } from "@/canvas/types";
import { toast } from "@/ui/toast";

import { edit } from "./history";
import { newBlock, withCompanions } from "./new-nodes";
import { selectedNodes } from "./selection";
import type { Editor, EditorState } from "./store";
import { whyNot } from "./why-not";

export function editsToDrop({ workflow, catalog }: EditorState, cargo: Cargo, place: Place): Edit[] {
  if ("ids" in cargo) return [{ op: "move", ids: cargo.ids, to: place }];
  return [{ op: "insert", at: place, nodes: withCompanions(cargo.node, place, workflow, catalog) }];
}

export function drop(editor: Editor, cargo: Cargo, place: Place): void {
  const selection = "ids" in cargo ? undefined : [cargo.node.id];
  if (edit(editor, editsToDrop(editor.getState(), cargo, place), { selection }))
    editor.setState({ picking: undefined });
}

function rearrange(editor: Editor, edits: Edit[], selection?: string[]): void {
  const refusal = whyNot(editor.getState(), edits);
  if (refusal) toast.error(refusal);
  else edit(editor, edits, { selection });
}

const selectedIds = (editor: Editor): string[] => selectedNodes(editor.getState()).map(({ node }) => node.id);

export function wrapSelection(editor: Editor, kind: BlockKind): void {
  const { workflow, catalog } = editor.getState();
  const block = newBlock(kind, workflow, catalog);
  rearrange(editor, [{ op: "wrap", ids: selectedIds(editor), block }], [block.id]);
}

/** Removes a block and leaves the steps that it held. */
export function unwrap(editor: Editor, block: Node, inner: Node[]): void {
  const ids = inner.map(({ id }) => id);
  rearrange(
    editor,
    [
      { op: "move", ids, to: { before: block.id } },
      { op: "remove", ids: [block.id] },
    ],
    ids,
  );
}

export function disconnectSelection(editor: Editor): void {
  const to: Place = { parent: null, loose: true, index: editor.getState().workflow.loose.length };
  edit(editor, [{ op: "move", ids: selectedIds(editor), to }]);
}

/** The selection passes to a neighbour, so that the keyboard keeps its place. */
export function removeSelection(editor: Editor): void {
  const [first] = selectedNodes(editor.getState());
  if (!first) return;
  const neighbour = first.siblings[first.index - 1]?.id ?? first.list.parent ?? TRIGGER_ID;
  edit(editor, [{ op: "remove", ids: selectedIds(editor) }], { selection: [neighbour] });
}

/** To the next place in reading order, which leads into and out of blocks. A loose step joins the end. */
export function nudgeSelection(editor: Editor, direction: -1 | 1): void {
  const state = editor.getState();
  const { workflow, folded } = state;
  const moved = selectedNodes(state);
  const ids = moved.map(({ node }) => node.id);
  const edge = moved.at(direction < 0 ? 0 : -1);
  if (!edge) return;
  if ("loose" in edge.list)
    return rearrange(editor, [{ op: "move", ids, to: { parent: null, index: workflow.steps.length } }]);
  const isInside = (id: string | null): boolean =>
    id !== null && [id, ...ancestorsOf(workflow, id).map((block) => block.id)].some((other) => ids.includes(other));
  const places = toGraph(workflow, { folded })
    .edges.flatMap(({ place }) => place ?? [])
    .filter((place) => !isInside(resolvePlace(workflow, place).list.parent));
  const here = { ...edge.list, index: edge.index + (direction < 0 ? 0 : 1) };
  const to = places[places.findIndex((place) => sameData(place, here)) + direction];
  if (to) rearrange(editor, [{ op: "move", ids, to }]);
}
