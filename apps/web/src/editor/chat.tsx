import type { Workflow } from "@heddle/language";
import { type ReactNode, useRef } from "react";
import { ChatPanel } from "@/chat/chat-panel";
import { toast } from "@/ui/toast";
import { undo } from "./state/history";
import { select } from "./state/selection";
import { useEditor, useEditorState } from "./state/store";
import { syncOf } from "./state/sync";

export default function Chat(): ReactNode {
  const editor = useEditor();
  const id = useEditorState((state) => state.id);
  const applying = useRef<Promise<unknown>>(undefined);

  function onPreview(preview: Workflow | null): void {
    const shown = editor.getState().preview;
    if (preview) {
      const opening = { showsPreview: true, chatOpen: true, selection: [], panel: undefined };
      return editor.setState({ preview, ...(shown === null && opening) });
    }
    // An approved proposal stays until the draft holds it, or the old draft would show and could be published.
    void Promise.resolve(applying.current).then(
      () => editor.getState().preview === shown && editor.setState({ preview: null }),
    );
  }

  function onApplied(): void {
    applying.current = syncOf(editor)
      .receiveOwn()
      .then(announce, (error: Error) => toast.error(error.message));
  }

  function announce(): void {
    const entry = editor.getState().past.at(-1);
    const undoIt = (): void => void (editor.getState().past.at(-1) === entry && undo(editor));
    toast.success("The change is in the draft.", { action: entry && { label: "Undo", onClick: undoIt } });
  }

  return (
    <ChatPanel
      workflowId={id}
      onPreview={onPreview}
      onApplied={onApplied}
      beforeSend={syncOf(editor).flush}
      onSelectNode={(nodeId) => select(editor, nodeId)}
    />
  );
}
