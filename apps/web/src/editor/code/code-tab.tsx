import { CircleCheck } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { WorkflowCanvas } from "@/canvas/workflow-canvas";
import { isEditable, shownWorkflow, useEditor, useEditorState } from "../state/store";
import { type CodeReport, type CodeView, createCodeView } from "./code-view";

export default function CodeTab(): ReactNode {
  const editor = useEditor();
  const editable = useEditorState(isEditable);
  const workflow = useEditorState(shownWorkflow);
  const catalog = useEditorState((state) => state.catalog);
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<CodeView>(null);
  const [report, onReport] = useState<CodeReport>({ diagnostics: [], readable: true });
  const [cursorNode, onCursor] = useState<string>();

  useEffect(() => {
    view.current = createCodeView(holder.current!, editor, { onReport, onCursor });
    return view.current.destroy;
  }, [editor, editable]);

  return (
    <div className="@container flex h-full">
      <div className="flex min-w-0 flex-1 flex-col">
        <div ref={holder} className="min-h-0 flex-1" />
        <section
          aria-label="Problems in the code"
          className="max-h-36 shrink-0 overflow-y-auto border-t px-4 py-2 text-xs"
        >
          {report.diagnostics.length === 0 && (
            <p className="flex items-center gap-1.5 text-muted">
              <CircleCheck className="size-3.5 text-success" />
              No problems. {editable ? "The canvas follows as you type." : "It cannot be changed here."}
            </p>
          )}
          {!report.readable && (
            <p className="pb-1 font-medium">The draft keeps its last good state until this is mended.</p>
          )}
          {report.diagnostics
            .toSorted((a, b) => a.severity.localeCompare(b.severity))
            .map(({ line = 1, message, severity }, at) => (
              <button
                key={at}
                type="button"
                onClick={() => view.current?.goTo(line)}
                className="flex w-full gap-2 rounded-sm py-1 text-left hover:underline"
              >
                <span className="w-14 shrink-0 text-muted tabular-nums">Line {line}</span>
                <span className={`wrap-anywhere ${severity === "error" ? "text-danger" : "text-warning"}`}>
                  {message}
                </span>
              </button>
            ))}
        </section>
      </div>
      <div className="w-[30%] shrink-0 border-l @max-4xl:hidden">
        <WorkflowCanvas workflow={workflow} catalog={catalog} selectedId={cursorNode} />
      </div>
    </div>
  );
}
