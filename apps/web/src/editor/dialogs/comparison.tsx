import { diffWorkflows, labelled, type Workflow } from "@heddle/language";
import { type ReactNode, useMemo, useState } from "react";
import { WorkflowCanvas } from "@/canvas/workflow-canvas";
import { ChangeList } from "../change-list";
import { useEditorState } from "../state/store";

/** What differs between two trees, on a canvas and as a list. With no `before`, the canvas is shown unmarked. */
export function Comparison({
  before,
  after,
  children,
}: {
  before?: Workflow;
  after: Workflow;
  children?: ReactNode;
}): ReactNode {
  const catalog = useEditorState((state) => state.catalog);
  const [selectedId, setSelectedId] = useState<string | null>(null);
  const changes = useMemo(
    () => before && diffWorkflows(labelled(before, catalog), labelled(after, catalog)),
    [before, after, catalog],
  );
  return (
    <div className="flex h-[58dvh] gap-4">
      <div className="min-w-0 flex-1 overflow-hidden rounded-lg border max-md:hidden">
        <WorkflowCanvas
          workflow={after}
          before={before}
          catalog={catalog}
          selectedId={selectedId}
          onSelect={setSelectedId}
        />
      </div>
      <div tabIndex={0} className="w-full shrink-0 space-y-3 overflow-y-auto -outline-offset-2 md:w-88">
        {children}
        {changes &&
          (changes.length > 0 ? (
            <ChangeList changes={changes} onSelect={setSelectedId} />
          ) : (
            <p className="text-muted">There is no difference.</p>
          ))}
      </div>
    </div>
  );
}
