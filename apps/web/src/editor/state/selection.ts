import { type Place, type Slot, TRIGGER_ID } from "@heddle/language";
import { ancestorsOf, outermost, type Position, positionsOf } from "@heddle/language/edits/positions";
import type { SelectMode } from "@/canvas/types";
import { type Editor, type EditorState, type Panel, shownWorkflow } from "./store";

/** The node itself, or the block that a lane belongs to. */
export function ownerOf(id: string): string {
  return id.split(":")[0]!;
}

export function select(editor: Editor, id: string | null, mode: SelectMode = "only"): void {
  const state = editor.getState();
  if (id === null) return editor.setState({ selection: [] });
  const workflow = shownWorkflow(state);
  const positions = positionsOf(workflow);
  const nodes = state.selection.filter((other) => positions.has(other));
  let selection = [id];
  if (mode === "toggle" && positions.has(id))
    selection = nodes.includes(id) ? nodes.filter((other) => other !== id) : [...nodes, id];
  if (mode === "extend" && nodes[0] !== undefined) {
    if (!positions.has(id)) return;
    const order = [...positions.keys()];
    const [from, to] = [order.indexOf(nodes[0]), order.indexOf(id)];
    selection = from <= to ? order.slice(from, to + 1) : order.slice(to, from + 1).reverse();
  }
  const around = new Set(ancestorsOf(workflow, id).map((block) => block.id));
  editor.setState({
    selection,
    folded: state.folded.isDisjointFrom(around) ? state.folded : state.folded.difference(around),
  });
}

/** The selected nodes in reading order, without those inside a selected block. */
export function selectedNodes({ workflow, selection }: EditorState): Position[] {
  return selection.length === 0 ? [] : outermost(workflow, selection);
}

/** Where a new step goes: after the selection, at the top of a selected lane, or else at the end. */
export function placeAfterSelection(state: EditorState): Place {
  const last = state.selection.at(-1);
  if (last === undefined) return { parent: null, index: state.workflow.steps.length };
  const [owner, slot] = last.split(":");
  if (slot !== undefined) return { parent: owner!, slot: /^\d/.test(slot) ? Number(slot) : (slot as Slot), index: 0 };
  const node = selectedNodes(state).at(-1)?.node;
  const isEmptyLoop = node && node.kind !== "try" && "body" in node && node.body.length === 0;
  return isEmptyLoop ? { parent: node.id, slot: "body", index: 0 } : { after: node?.id ?? TRIGGER_ID };
}

export function toggleFold(editor: Editor, id: string): void {
  editor.setState(({ folded }) => ({ folded: folded.symmetricDifference(new Set([id])) }));
}

export function openPanel(editor: Editor, panel: Panel | undefined): void {
  editor.setState({ panel, selection: [] });
}
