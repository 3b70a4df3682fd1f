import { lazy, type ReactNode, Suspense } from "react";
import type { Stored } from "../editor-page";
import { useEditor, useEditorState } from "../state/store";
import { focusCanvas } from "../use-shortcuts";
import { ClashDialog } from "./clash-dialog";
import { CommandPalette, ShortcutsDialog } from "./command-palette";
import { PublishDialog } from "./publish-dialog";
import { ContextMenu } from "./selection-menu";
import { StepPicker } from "./step-picker";

const RunDialog = lazy(async () => ({ default: (await import("./run-dialog")).RunDialog }));

export default function Overlays({ stored }: { stored: Stored }): ReactNode {
  const editor = useEditor();
  const dialog = useEditorState((state) => state.dialog);
  const picking = useEditorState((state) => state.picking);
  const menuAt = useEditorState((state) => state.menuAt);
  const clash = useEditorState((state) => state.clash);

  function close(): void {
    editor.setState({ dialog: undefined });
    requestAnimationFrame(() => document.activeElement === document.body && focusCanvas());
  }

  if (clash) return <ClashDialog clash={clash} />;
  return (
    <>
      {dialog === "publish" && <PublishDialog stored={stored} onClose={close} />}
      <Suspense>{dialog === "run" && <RunDialog stored={stored} onClose={close} />}</Suspense>
      {dialog === "commands" && <CommandPalette onClose={close} />}
      {dialog === "shortcuts" && <ShortcutsDialog onClose={close} />}
      {picking && <StepPicker key={JSON.stringify(picking)} picking={picking} />}
      {menuAt && <ContextMenu at={menuAt} />}
    </>
  );
}
