import { childLists, walkNodes } from "@heddle/language";
import { toast } from "@/ui/toast";
import { disconnectSelection, nudgeSelection, removeSelection, unwrap, wrapSelection } from "./state/arrange";
import { duplicateSelection, pasteCode, selectionAsCode } from "./state/clipboard";
import { redo, undo } from "./state/history";
import { openPanel, placeAfterSelection, selectedNodes, toggleFold } from "./state/selection";
import { type Editor, type EditorState, isEditable } from "./state/store";

export type Command = {
  title: string;
  group: "Steps" | "Selection" | "Workflow" | "View";
  /** `Mod` is ⌘ on a Mac, and Ctrl elsewhere. */
  keys?: string;
  /** Its keys also work while a field has the focus. */
  anywhere?: true;
  /** Its keys raise a clipboard event, which is handled instead. */
  native?: true;
  danger?: true;
  when?(state: EditorState): boolean;
  run(editor: Editor): unknown;
};

const hasNodes = (state: EditorState): boolean => selectedNodes(state).length > 0;
const canChangeNodes = (state: EditorState): boolean => isEditable(state) && hasNodes(state);
const onlyBlock = (state: EditorState): boolean => {
  const [first, second] = selectedNodes(state);
  return first !== undefined && !second && childLists(first.node).length > 0;
};

function addStep(editor: Editor, before: boolean): void {
  const state = editor.getState();
  const first = selectedNodes(state)[0];
  if (!state.workflow.trigger && (state.selection[0] === "trigger" || state.workflow.steps.length === 0)) {
    return editor.setState({ tab: "canvas", picking: { kind: "trigger" } });
  }
  editor.setState({
    tab: "canvas",
    picking: { kind: "step", place: before && first ? { before: first.node.id } : placeAfterSelection(state) },
  });
}

async function withClipboard(act: () => Promise<unknown>): Promise<void> {
  await act().catch(() => toast.error("The browser did not allow that. Use the keyboard shortcut instead."));
}

export const COMMANDS: Command[] = [
  { title: "Add a step", group: "Steps", keys: "A", when: isEditable, run: (editor) => addStep(editor, false) },
  {
    title: "Add a step before",
    group: "Steps",
    keys: "Shift A",
    when: canChangeNodes,
    run: (editor) => addStep(editor, true),
  },
  {
    title: "Choose the trigger",
    group: "Steps",
    when: isEditable,
    run: (editor) => editor.setState({ tab: "canvas", picking: { kind: "trigger" } }),
  },
  {
    title: "Paste",
    group: "Steps",
    keys: "Mod V",
    native: true,
    when: isEditable,
    run: (editor) => withClipboard(async () => pasteCode(editor, await navigator.clipboard.readText())),
  },
  {
    title: "Select all",
    group: "Steps",
    keys: "Mod A",
    run: (editor) => editor.setState(({ workflow }) => ({ selection: workflow.steps.map(({ id }) => id).reverse() })),
  },
  {
    title: "Undo",
    group: "Steps",
    keys: "Mod Z",
    anywhere: true,
    when: (state) => isEditable(state) && state.past.length > 0,
    run: undo,
  },
  {
    title: "Redo",
    group: "Steps",
    keys: "Mod Shift Z",
    anywhere: true,
    when: (state) => isEditable(state) && state.future.length > 0,
    run: redo,
  },

  {
    title: "Copy",
    group: "Selection",
    keys: "Mod C",
    native: true,
    when: hasNodes,
    run: (editor) => withClipboard(() => navigator.clipboard.writeText(selectionAsCode(editor))),
  },
  {
    title: "Cut",
    group: "Selection",
    keys: "Mod X",
    native: true,
    when: canChangeNodes,
    run: (editor) =>
      withClipboard(() => navigator.clipboard.writeText(selectionAsCode(editor)).then(() => removeSelection(editor))),
  },
  { title: "Duplicate", group: "Selection", keys: "Mod D", when: canChangeNodes, run: duplicateSelection },
  {
    title: "Move up",
    group: "Selection",
    keys: "Alt ArrowUp",
    when: canChangeNodes,
    run: (editor) => nudgeSelection(editor, -1),
  },
  {
    title: "Move down",
    group: "Selection",
    keys: "Alt ArrowDown",
    when: canChangeNodes,
    run: (editor) => nudgeSelection(editor, 1),
  },
  {
    title: "Wrap in a branch",
    group: "Selection",
    keys: "B",
    when: canChangeNodes,
    run: (editor) => wrapSelection(editor, "if"),
  },
  {
    title: "Wrap in a loop",
    group: "Selection",
    keys: "L",
    when: canChangeNodes,
    run: (editor) => wrapSelection(editor, "for"),
  },
  {
    title: "Give it an error path",
    group: "Selection",
    keys: "E",
    when: canChangeNodes,
    run: (editor) => wrapSelection(editor, "try"),
  },
  {
    title: "Put in a parallel lane",
    group: "Selection",
    keys: "P",
    when: canChangeNodes,
    run: (editor) => wrapSelection(editor, "parallel"),
  },
  {
    title: "Fold or unfold",
    group: "Selection",
    keys: "F",
    when: onlyBlock,
    run: (editor) => toggleFold(editor, selectedNodes(editor.getState())[0]!.node.id),
  },
  {
    title: "Remove the block, keep its steps",
    group: "Selection",
    keys: "U",
    when: (state) => isEditable(state) && onlyBlock(state),
    run(editor) {
      const { node } = selectedNodes(editor.getState())[0]!;
      unwrap(
        editor,
        node,
        childLists(node).flatMap(({ nodes }) => nodes),
      );
    },
  },
  { title: "Disconnect", group: "Selection", when: canChangeNodes, run: disconnectSelection },
  { title: "Delete", group: "Selection", keys: "Delete", danger: true, when: canChangeNodes, run: removeSelection },

  { title: "Test", group: "Workflow", keys: "T", run: (editor) => openPanel(editor, "test") },
  {
    title: "Publish",
    group: "Workflow",
    keys: "Shift P",
    when: isEditable,
    run: (editor) => editor.setState({ dialog: "publish" }),
  },
  { title: "Run now", group: "Workflow", keys: "Shift R", run: (editor) => editor.setState({ dialog: "run" }) },
  { title: "Show the problems", group: "Workflow", keys: "I", run: (editor) => openPanel(editor, "problems") },
  { title: "Versions", group: "Workflow", keys: "V", run: (editor) => openPanel(editor, "versions") },
  { title: "Workflow settings", group: "Workflow", run: (editor) => openPanel(editor, "settings") },

  { title: "Canvas", group: "View", keys: "1", run: (editor) => editor.setState({ tab: "canvas" }) },
  { title: "Outline", group: "View", keys: "2", run: (editor) => editor.setState({ tab: "outline" }) },
  { title: "Code", group: "View", keys: "3", run: (editor) => editor.setState({ tab: "code" }) },
  { title: "Show or hide the chat", group: "View", keys: "C", run: toggleChat },
  {
    title: "Fold all",
    group: "View",
    run: (editor) =>
      editor.setState(({ workflow }) => ({
        selection: [],
        folded: new Set(walkNodes(workflow.steps).map(({ id }) => id)),
      })),
  },
  {
    title: "Unfold all",
    group: "View",
    when: ({ folded }) => folded.size > 0,
    run: (editor) => editor.setState({ folded: new Set() }),
  },
  {
    title: "Commands",
    group: "View",
    keys: "Mod K",
    anywhere: true,
    run: (editor) => editor.setState({ dialog: "commands" }),
  },
  { title: "Keyboard shortcuts", group: "View", keys: "?", run: (editor) => editor.setState({ dialog: "shortcuts" }) },
];

/** Below this, the chat gives way to a side panel, so that the canvas keeps its room. */
const ROOM_FOR_BOTH = "(min-width: 80rem)";

export function toggleChat(editor: Editor): void {
  const { chatOpen, panel, selection } = editor.getState();
  const crowdedOut = !matchMedia(ROOM_FOR_BOTH).matches && (panel !== undefined || selection.length > 0);
  editor.setState(crowdedOut ? { chatOpen: true, panel: undefined, selection: [] } : { chatOpen: !chatOpen });
}

export function isAvailable(command: Command, state: EditorState): boolean {
  return command.when?.(state) ?? true;
}

export function keysInSymbols(keys: string): string {
  const isMac = navigator.platform.startsWith("Mac");
  const symbols: Record<string, string> = {
    ArrowUp: "↑",
    ArrowDown: "↓",
    ...(isMac ? { Mod: "⌘", Shift: "⇧", Alt: "⌥" } : { Mod: "Ctrl" }),
  };
  return keys.replace(/\w+/g, (key) => symbols[key] ?? key);
}
