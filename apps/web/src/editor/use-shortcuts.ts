import { useEffect } from "react";
import { COMMANDS, isAvailable } from "./commands";
import { removeSelection } from "./state/arrange";
import { pasteCode, selectionAsCode } from "./state/clipboard";
import { openPanel, selectedNodes } from "./state/selection";
import { type Editor, isEditable } from "./state/store";

const FIELDS = "input, textarea, select, [role=textbox], [contenteditable]";
const LAYERS = "[role=dialog], [role=menu]";
/** These keep an undo history of their own. */
const OWN_UNDO = "[data-chat] textarea, [data-chat] input, .cm-editor, [data-own-undo]";

function keysOf(event: KeyboardEvent): string {
  const key = event.key === "Backspace" ? "Delete" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const shifted = event.shiftKey && /^[A-Z]/.test(key);
  const keys = [(event.metaKey || event.ctrlKey) && "Mod", event.altKey && "Alt", shifted && "Shift", key]
    .filter(Boolean)
    .join(" ");
  return keys === "Mod Y" ? "Mod Shift Z" : keys;
}

export function focusCanvas(): void {
  document
    .querySelector<HTMLElement>("[role=tabpanel] [data-canvas], [data-outline] [aria-current=true]")
    ?.focus({ preventScroll: true });
}

function focusPanel(): void {
  const panel = document.querySelector<HTMLElement>("[data-panel]");
  const field = panel?.querySelector<HTMLElement>(`fieldset :is(${FIELDS}, [role=combobox])`);
  (field ?? panel?.querySelector<HTMLElement>("fieldset button") ?? panel)?.focus();
}

export function useShortcuts(editor: Editor): void {
  useEffect(() => {
    const within = (event: Event, selector: string): boolean =>
      event.target instanceof Element && event.target.closest(selector) !== null;
    // With the focus in a panel, a stray Delete or B must not restructure the workflow.
    const onSteps = (): boolean =>
      !document.activeElement?.closest(`${FIELDS}, ${LAYERS}, [data-panel], [data-chat], .cm-editor`);

    function onKeyDown(event: KeyboardEvent): void {
      if (event.defaultPrevented || event.isComposing || within(event, LAYERS) || !event.key) return;
      const keys = keysOf(event);
      const state = editor.getState();
      // A dialog that is still being fetched has no field yet to take what is typed.
      if ((state.dialog || state.picking) && keys !== "Escape") return;
      if (keys === "Escape") {
        editor.setState({ dialog: undefined, picking: undefined });
        if (within(event, "[data-panel]")) focusCanvas();
        else if (onSteps()) openPanel(editor, state.selection.length > 0 ? state.panel : undefined);
        return;
      }
      const command = COMMANDS.find((candidate) => candidate.keys === keys && !candidate.native);
      const allowed = command?.anywhere ? keys === "Mod K" || !within(event, OWN_UNDO) : onSteps();
      if (keys === "Enter" && within(event, "[data-canvas]") && !within(event, "button, a")) {
        if (state.selection[0] === "trigger" && !state.workflow.trigger)
          editor.setState({ picking: { kind: "trigger" } });
        else focusPanel();
      } else if (!command || !allowed) return;
      else if (isAvailable(command, state)) command.run(editor);
      event.preventDefault();
    }

    function onClipboard(event: ClipboardEvent): void {
      const state = editor.getState();
      if (!onSteps() || !event.clipboardData) return;
      if (event.type === "paste") {
        if (isEditable(state)) void pasteCode(editor, event.clipboardData.getData("text/plain"));
      } else if (selectedNodes(state).length > 0 && !getSelection()?.toString()) {
        event.clipboardData.setData("text/plain", selectionAsCode(editor));
        if (event.type === "cut") removeSelection(editor);
      } else return;
      event.preventDefault();
    }

    const listening = new AbortController();
    addEventListener("keydown", onKeyDown, listening);
    for (const type of ["copy", "cut", "paste"] as const) document.addEventListener(type, onClipboard, listening);
    return () => listening.abort();
  }, [editor]);
}
