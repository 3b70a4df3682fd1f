import { applyEdits, type Edit, mergeWorkflows, TRIGGER_ID, type Workflow } from "@heddle/language";
import { positionsOf } from "@heddle/language/edits/positions";
import { toast } from "@/ui/toast";
import { ownerOf } from "./selection";
import { type Editor, type HistoryEntry, isEditable } from "./store";

const KEPT = 200;
const TYPING_PAUSE_MS = 1200;

type Options = { key?: string; selection?: string[] };

/** Applies edits as one undoable change, or says why it cannot. */
export function edit(editor: Editor, edits: Edit[], options?: Options): boolean {
  if (!isEditable(editor.getState())) return false;
  const result = applyEdits(editor.getState().workflow, edits);
  if (result.ok) commit(editor, result.workflow, options);
  else toast.error(result.error);
  return result.ok;
}

export function commit(editor: Editor, after: Workflow, { key, selection }: Options = {}): void {
  remember(editor, editor.getState().workflow, after, key);
  show(editor, after, selection);
}

export function remember(editor: Editor, before: Workflow, after: Workflow, key?: string): void {
  const { past, selection } = editor.getState();
  const last = past.at(-1);
  const at = performance.now();
  const goesOn = key !== undefined && last?.key === key && last.after === before && at - last.at < TYPING_PAUSE_MS;
  editor.setState({
    past: goesOn
      ? past.with(-1, { ...last, after, at })
      : [...past.slice(-KEPT), { before, after, selection, key, at }],
    future: [],
  });
}

/** Puts a tree on the screen, dropping from the selection whatever it no longer has. */
export function show(editor: Editor, workflow: Workflow, selection = editor.getState().selection): void {
  const kept = selection.filter((id) => id === TRIGGER_ID || positionsOf(workflow).has(ownerOf(id)));
  editor.setState({ workflow, selection: kept.length === selection.length ? selection : kept });
}

export function undo(editor: Editor): void {
  const { past, future } = editor.getState();
  const entry = past.at(-1);
  if (entry && travel(editor, entry, entry.after, entry.before))
    editor.setState({ past: past.slice(0, -1), future: [...future, entry] });
}

export function redo(editor: Editor): void {
  const { past, future } = editor.getState();
  const entry = future.at(-1);
  if (entry && travel(editor, entry, entry.before, entry.after))
    editor.setState({ past: [...past, entry], future: future.slice(0, -1) });
}

/** A merge, so that what someone else has changed since then stays. */
function travel(editor: Editor, entry: HistoryEntry, from: Workflow, to: Workflow): boolean {
  const { workflow, conflicts } = mergeWorkflows(from, to, editor.getState().workflow);
  if (conflicts.length > 0) toast.error("Someone else has changed that part since, so it was left as it is.");
  else show(editor, workflow, entry.selection);
  return conflicts.length === 0;
}
