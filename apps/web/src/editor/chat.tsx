import type { Workflow } from "@heddle/language";
import type { ReactNode } from "react";
import { ChatPanel } from "@/chat/chat-panel";
import { toast } from "@/ui/toast";
import { undo } from "./state/history";
import { select } from "./state/selection";
import { useEditor, useEditorState } from "./state/store";
import { syncOf } from "./state/sync";

export default function Chat(): ReactNode {
  const editor = useEditor();
  const id = useEditorState((state) => state.id);

  function onPreview(preview: Workflow | null): void {
    const isNew = preview !== null && editor.getState().preview === null;
    editor.setState(
      isNew ? { preview, showsPreview: true, chatOpen: true, selection: [], panel: undefined } : { preview },
    );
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
      onApplied={() =>
        syncOf(editor)
          .receiveOwn()
          .then(announce, (error: Error) => toast.error(error.message))
      }
      beforeSend={syncOf(editor).flush}
      onSelectNode={(nodeId) => select(editor, nodeId)}
    />
  );
}
