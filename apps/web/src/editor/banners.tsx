import { diffWorkflows } from "@heddle/language";
import { Sparkles } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { refresh, useCan, useOperation, useOperationMutation } from "@/api";
import { plural } from "@/lib/format";
import { Button } from "@/ui/button";
import { Notice } from "@/ui/notice";
import { Segmented } from "@/ui/tabs";
import { toast } from "@/ui/toast";
import type { Stored } from "./editor-page";
import { openPanel } from "./state/selection";
import { useEditor, useEditorState } from "./state/store";
import { syncOf } from "./state/sync";

const BANNER = "shrink-0 rounded-none border-b py-2";

export function Banners({ stored }: { stored: Stored }): ReactNode {
  const editor = useEditor();
  const saveError = useEditorState((state) => state.saveError);
  const hasUnreadCode = useEditorState(({ unreadCode, tab }) => unreadCode !== undefined && tab !== "code");
  const canPublish = useCan("workflows:publish");
  const unarchive = useOperationMutation("workflows.unarchive", { refresh: ["workflows"] });
  const retry = (): Promise<unknown> =>
    syncOf(editor)
      .flush()
      .catch((error: Error) => toast.error(error.message));
  return (
    <>
      {stored.status === "archived" && (
        <Notice
          className={BANNER}
          action={
            canPublish && (
              <Button size="sm" loading={unarchive.isPending} onClick={() => unarchive.mutate({ id: stored.id })}>
                Unarchive
              </Button>
            )
          }
        >
          This workflow is archived, so it neither runs nor changes.
        </Notice>
      )}
      {saveError && (
        <Notice
          tone="danger"
          title="Your latest changes are not saved"
          className={BANNER}
          action={
            <Button size="sm" onClick={retry}>
              Try again
            </Button>
          }
        >
          {saveError}
        </Notice>
      )}
      {hasUnreadCode && (
        <Notice
          tone="warning"
          className={BANNER}
          action={
            <>
              <Button size="sm" onClick={() => editor.setState({ tab: "code" })}>
                Back to the code
              </Button>
              <Button size="sm" variant="ghost" onClick={() => editor.setState({ unreadCode: undefined })}>
                Discard them
              </Button>
            </>
          }
        >
          Your last changes to the code have an error, so they are not in the draft.
        </Notice>
      )}
      {stored.publishedVersion !== null && stored.status !== "archived" && <Drift stored={stored} />}
      <Proposal />
    </>
  );
}

function Drift({ stored: { id, publishedVersion } }: { stored: Stored }): ReactNode {
  const editor = useEditor();
  const { data } = useOperation("catalog.drift", { workflowId: id }, { live: ["catalog", "inbox"] });
  const canEdit = useEditorState((state) => state.canEdit);
  const showsProblems = useEditorState(({ panel, selection }) => panel === "problems" && selection.length === 0);
  const isMended = useEditorState(
    ({ check, diagnostics }) => !!check && diagnostics.every(({ severity }) => severity !== "error"),
  );
  const ask = useOperationMutation("conversations.start", {
    async onSuccess() {
      await refresh("conversations");
      editor.setState({ chatOpen: true, panel: undefined, selection: [] });
    },
  });
  const problems = data?.flags.find(({ version }) => version === publishedVersion)?.diagnostics ?? [];
  if (!problems[0]) return null;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const text = `A connected system has changed. Mend this workflow: ${problems
    .slice(0, 5)
    .map(({ message }) => message)
    .join(" ")}`;
  const actions = (
    <>
      {!showsProblems && (
        <Button size="sm" onClick={() => openPanel(editor, "problems")}>
          Show the problems
        </Button>
      )}
      {canEdit && (
        <Button size="sm" loading={ask.isPending} onClick={() => ask.mutate({ workflowId: id, timeZone, text })}>
          Ask to mend it
        </Button>
      )}
    </>
  );
  return (
    <Notice
      tone="warning"
      title="A connected system has changed, and the live version no longer fits it"
      className={BANNER}
      action={!isMended && actions}
    >
      {problems[0].message}{" "}
      {problems.length > 1 && `There ${problems.length > 2 ? "are" : "is"} ${problems.length - 1} more.`}
    </Notice>
  );
}

const VIEWS = [
  { value: "proposal", label: "Proposal" },
  { value: "draft", label: "Draft" },
] as const;

function Proposal(): ReactNode {
  const editor = useEditor();
  const preview = useEditorState((state) => state.preview);
  const draft = useEditorState((state) => state.preview && state.workflow);
  const showsPreview = useEditorState((state) => state.showsPreview);
  const count = useMemo(() => (preview && draft ? diffWorkflows(draft, preview).length : 0), [preview, draft]);
  if (!preview) return null;
  return (
    <div className="flex shrink-0 items-center gap-2.5 border-b bg-accent-soft py-1.5 pr-2 pl-3">
      <Sparkles className="text-accent-text" />
      <p className="min-w-0 flex-1 truncate">
        <span className="font-medium">{plural(count, "change")} from the chat.</span>{" "}
        <span className="text-muted">Nothing is kept until you approve.</span>
      </p>
      <Segmented
        label="Show"
        value={showsPreview ? "proposal" : "draft"}
        options={VIEWS}
        onChange={(view) => editor.setState({ showsPreview: view === "proposal", selection: [] })}
      />
    </div>
  );
}
