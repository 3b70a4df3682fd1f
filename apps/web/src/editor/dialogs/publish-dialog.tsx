import { describeTrigger, type Diagnostic } from "@heddle/language";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api, ApiError, refresh, useCan, useOperation } from "@/api";
import { plural } from "@/lib/format";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { ErrorNotice, Notice } from "@/ui/notice";
import { Spinner } from "@/ui/spinner";
import { LoadingRows } from "@/ui/states";
import { toast } from "@/ui/toast";
import type { Stored } from "../editor-page";
import { ProblemList } from "../problem-list";
import { edit } from "../state/history";
import { inPlainWords } from "../state/plain-findings";
import { select } from "../state/selection";
import { useEditor, useEditorState } from "../state/store";
import { syncOf } from "../state/sync";
import { Comparison } from "./comparison";

const UNTITLED = "Untitled workflow";

export function PublishDialog({
  stored: { id, publishedVersion, status },
  onClose,
}: {
  stored: Stored;
  onClose(): void;
}): ReactNode {
  const editor = useEditor();
  const workflow = useEditorState((state) => state.workflow);
  const catalog = useEditorState((state) => state.catalog);
  const hasUnreadCode = useEditorState((state) => state.unreadCode !== undefined);
  const own = useEditorState((state) => state.diagnostics);
  const canPublish = useCan("workflows:publish");
  const [note, setNote] = useState("");
  const [name, setName] = useState(workflow.name === UNTITLED ? "" : undefined);
  const live = useOperation(
    "workflows.get",
    { id, version: publishedVersion ?? 1 },
    { enabled: publishedVersion !== null, staleTime: Infinity },
  );
  const review = useOperation("workflows.check", { workflow, publish: true });

  const publish = useMutation({
    async mutationFn() {
      if (name?.trim()) edit(editor, [{ op: "update", workflow: { name: name.trim() } }]);
      const reviewed = editor.getState().workflow;
      await syncOf(editor).flush();
      const { saved } = editor.getState();
      if (saved.workflow !== reviewed)
        throw new Error("Someone else has just changed the draft. Look at it again, then publish.");
      return api("workflows.publish", { id, revision: saved.revision, note: note.trim() || undefined });
    },
    async onSuccess({ version, webhookUrl }) {
      await refresh("workflows.get", "workflows.list", "triggers", "catalog.drift");
      toast.success(
        status === "paused"
          ? `Version ${version} is published. The workflow stays paused.`
          : `Version ${version} is live.`,
      );
      // The next thing to do with a new webhook is to copy its address.
      if (webhookUrl && version === 1) select(editor, "trigger");
      onClose();
    },
  });

  const refused =
    publish.error instanceof ApiError
      ? (publish.error.details as { diagnostics?: Diagnostic[] } | undefined)?.diagnostics
      : undefined;
  // The editor's own findings come with plainer words and more repairs, so they stand in for the server's like ones.
  const unmatched = [...own];
  const diagnostics = (refused ?? review.data?.diagnostics ?? []).map((found) => {
    const plain = inPlainWords(found, workflow, catalog);
    const at = unmatched.findIndex(
      ({ code, nodeId, input, message, subject }) =>
        code === plain.code &&
        nodeId === plain.nodeId &&
        input === plain.input &&
        (subject || message === plain.message),
    );
    return at < 0 ? plain : unmatched.splice(at, 1)[0]!;
  });
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const footer = (
    <>
      <Input
        aria-label="Note"
        placeholder="What changed, and why (optional)"
        maxLength={2000}
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      <Button onClick={onClose}>Cancel</Button>
      <Button
        type="submit"
        variant="primary"
        loading={publish.isPending}
        disabled={!canPublish || errors > 0 || review.isPending}
      >
        Publish
      </Button>
    </>
  );

  return (
    <Dialog
      size="xl"
      title={`Publish version ${(publishedVersion ?? 0) + 1}`}
      onClose={onClose}
      onSubmit={publish.mutate}
      footer={footer}
    >
      {publishedVersion !== null && live.isPending ? (
        <LoadingRows />
      ) : (
        <Comparison before={publishedVersion === null ? undefined : live.data?.workflow} after={workflow}>
          {name !== undefined && canPublish && (
            <Field label="Name this workflow" hint="Its runs and alerts go by this name." className="px-0.5">
              <Input
                required
                autoFocus
                pattern=".*\S.*"
                maxLength={200}
                value={name}
                onChange={({ target }) => setName(target.value)}
              />
            </Field>
          )}
          {!canPublish && <Notice tone="warning">Your role cannot publish. Ask a publisher or an admin.</Notice>}
          {hasUnreadCode && (
            <Notice tone="warning">Your last changes to the code have an error, so they are not part of this.</Notice>
          )}
          <ErrorNotice error={refused ? null : (publish.error ?? review.error ?? live.error)} />
          {review.isPending ? (
            <p role="status" className="flex items-center gap-2 px-3 py-2.5 text-muted">
              <Spinner /> Checking it against your systems…
            </p>
          ) : errors > 0 ? (
            <Notice tone="danger" title={`${plural(errors, "problem")} to fix first`} />
          ) : (
            review.data && (
              <Notice tone="success" title="Ready to publish">
                It fits your connected systems
                {workflow.tests.length > 0 && `, and passes its ${plural(workflow.tests.length, "test")}`}.
                {publishedVersion === null &&
                  ` Its trigger goes live at once: ${describeTrigger(workflow.trigger, catalog).replace(/^./, (first) => first.toLowerCase())}.`}
              </Notice>
            )
          )}
          {diagnostics.length > 0 && <ProblemList diagnostics={diagnostics} />}
        </Comparison>
      )}
    </Dialog>
  );
}
