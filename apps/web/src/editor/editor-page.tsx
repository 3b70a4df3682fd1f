import { SearchX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { type OperationOutput, useCan, useOperation } from "@/api";
import { PageBar } from "@/shell/page";
import { ButtonLink } from "@/ui/button";
import { EmptyState, ErrorState, Skeleton } from "@/ui/states";
import { EditorLayout } from "./editor-layout";

import { select } from "./state/selection";
import { createEditor, EditorContext } from "./state/store";
import { syncOf } from "./state/sync";
import { useCatalog } from "./use-catalog";
import { useShortcuts } from "./use-shortcuts";

export type Stored = OperationOutput<"workflows.get">;

/** The canvas measures itself in one frame, and draws in the next ones. */
async function afterFirstPaint(): Promise<void> {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve, 50));
}

export function EditorPage(): ReactNode {
  const id = useSearchParams().get("id") ?? "";
  const stored = useOperation("workflows.get", { id }, { enabled: id !== "", live: [`workflow:${id}`] });
  const catalog = useCatalog();
  const isGone = id === "" || stored.error?.status === 404;
  if (stored.data && catalog.data && !isGone)
    return <OpenEditor key={id} stored={stored.data} catalog={catalog.data.catalog} />;

  const failed = [stored, catalog].find(({ error }) => error);
  return (
    <div className="flex h-full flex-col">
      <PageBar>
        <h1 className={isGone || failed ? "font-semibold" : "sr-only"}>Workflow</h1>
        {!isGone && !failed && <Skeleton className="h-4 w-48" />}
      </PageBar>
      {isGone ? (
        <EmptyState
          icon={<SearchX />}
          title="There is no such workflow"
          className="flex-1"
          action={<ButtonLink href="/">See all workflows</ButtonLink>}
        >
          It may have been deleted, or it belongs to another workspace.
        </EmptyState>
      ) : failed ? (
        <ErrorState error={failed.error!} onRetry={failed.refetch} className="my-auto" />
      ) : (
        <div role="status" aria-label="Loading" className="flex flex-1 flex-col items-center gap-11 bg-subtle pt-15">
          <Skeleton className="h-14 w-72" />
          <Skeleton className="h-14 w-72" />
        </div>
      )}
    </div>
  );
}

function OpenEditor({
  stored,
  catalog,
}: {
  stored: Stored;
  catalog: OperationOutput<"catalog.get">["catalog"];
}): ReactNode {
  const query = useSearchParams();
  const { id, workflow, revision } = stored;
  const canEdit = useCan("workflows:write") && stored.status !== "archived";
  const wantsChat = query.has("chat");
  const nodeId = query.get("node");
  const [editor] = useState(() =>
    createEditor({ id, catalog, canEdit, saved: { workflow, revision }, chatOpen: canEdit && (wantsChat || !nodeId) }),
  );

  useEffect(() => syncOf(editor).start(), [editor]);
  useEffect(() => {
    // The checker is fetched after the canvas has been drawn.
    const checking = afterFirstPaint()
      .then(() => import("./state/checking"))
      .then(({ keepChecked }) => keepChecked(editor));
    return () => void checking.then((stop) => stop());
  }, [editor]);
  useEffect(() => syncOf(editor).receive({ workflow, revision }), [editor, workflow, revision]);
  useEffect(() => editor.setState({ catalog, canEdit }), [editor, catalog, canEdit]);
  useEffect(() => void (nodeId && select(editor, nodeId)), [editor, nodeId]);
  useEffect(() => void (wantsChat && editor.setState({ chatOpen: true })), [editor, wantsChat]);
  useShortcuts(editor);

  return (
    <EditorContext value={editor}>
      <EditorLayout stored={stored} />
    </EditorContext>
  );
}
