import { type Diagnostic, labelledNode, TRIGGER_ID } from "@heddle/language";
import type { ReactNode } from "react";
import { lookOf, lookOfTrigger, NodeIcon } from "@/canvas/node-look";
import { FormContext } from "@/forms/form-context";
import { ProblemNote } from "@/forms/form-field";
import { edit } from "./state/history";
import { openPanel, select } from "./state/selection";
import { isEditable, useEditor, useEditorState } from "./state/store";

/** Problems by step, errors first. Each heading leads to where it can be mended. */
export function ProblemList({ diagnostics }: { diagnostics: Diagnostic[] }): ReactNode {
  const editor = useEditor();
  const workflow = useEditorState((state) => state.workflow);
  const catalog = useEditorState((state) => state.catalog);
  const editable = useEditorState(isEditable);
  const errorsFirst = diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity));
  const groups = Map.groupBy(errorsFirst, ({ code, nodeId }) =>
    code === "test-failed" ? undefined : (nodeId ?? TRIGGER_ID),
  );

  function goTo(nodeId: string | undefined): void {
    editor.setState(({ tab }) => ({ dialog: undefined, tab: tab === "code" ? "canvas" : tab }));
    if (nodeId) select(editor, nodeId);
    else openPanel(editor, "test");
  }

  return (
    <FormContext value={{ root: {}, problems: [], onFix: editable ? ({ edits }) => edit(editor, edits) : undefined }}>
      <ul aria-label="Problems" className="card divide-y">
        {Array.from(groups, ([nodeId, problems]) => {
          const node = nodeId && labelledNode(workflow, catalog, nodeId);
          const look = node ? lookOf(node, catalog) : lookOfTrigger(workflow.trigger, catalog);
          return (
            <li key={nodeId ?? ""} className="space-y-1.5 px-3 py-2.5">
              <button
                type="button"
                onClick={() => goTo(nodeId)}
                className="flex w-full items-center gap-2 rounded-sm text-left font-medium hover:underline"
              >
                {nodeId && <NodeIcon look={look} size="sm" />}
                <span className="truncate">{nodeId ? look.text : "Saved tests"}</span>
              </button>
              {problems.map((problem, at) => (
                <ProblemNote key={at} problem={problem} />
              ))}
            </li>
          );
        })}
      </ul>
    </FormContext>
  );
}
