import type { Workflow } from "@heddle/language";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useOperation, useOperationMutation } from "@/api";
import { Dialog, FormDialog } from "@/ui/dialog";
import { ErrorNotice, Notice } from "@/ui/notice";
import { LoadingRows } from "@/ui/states";
import type { Stored } from "../editor-page";
import { type EventChoice, EventFields, eventSchemaOf, EventSource } from "../event-form";
import { useEditorState } from "../state/store";

const EMPTY_REQUEST = { body: {}, headers: {}, query: {} };

type Props = { stored: Stored; onClose(): void };

export function RunDialog({ stored, onClose }: Props): ReactNode {
  const { id, publishedVersion } = stored;
  const live = useOperation(
    "workflows.get",
    { id, version: publishedVersion ?? 1 },
    { enabled: publishedVersion !== null, staleTime: Infinity },
  );
  if (publishedVersion !== null && live.data)
    return <RunForm stored={stored} workflow={live.data.workflow} onClose={onClose} />;
  return (
    <Dialog title="Run now" onClose={onClose}>
      {publishedVersion === null ? (
        "Publish the workflow first. Until then, Test shows what it would do."
      ) : live.error ? (
        <ErrorNotice error={live.error} />
      ) : (
        <LoadingRows rows={1} />
      )}
    </Dialog>
  );
}

function RunForm({ stored, workflow, onClose }: Props & { workflow: Workflow }): ReactNode {
  const router = useRouter();
  const catalog = useEditorState((state) => state.catalog);
  const isManual = workflow.trigger?.name === "manual";
  const isWebhook = workflow.trigger?.name === "webhook";
  const needsEvent = isManual
    ? eventSchemaOf(workflow, catalog).properties !== undefined
    : workflow.trigger?.name !== "schedule";
  // Nothing is filled in unasked, so that no made-up value is sent by mistake.
  const [choice, setChoice] = useState<EventChoice>({ source: "", event: isWebhook ? EMPTY_REQUEST : {} });
  // A request's few fields can be typed at once, unlike a whole record from another system.
  const isChosen = isManual || isWebhook || choice.source !== "";
  const start = useOperationMutation("runs.start", {
    inlineError: true,
    onSuccess: ({ runId }) => router.push(`/run?id=${runId}`),
  });
  return (
    <FormDialog
      title="Run now"
      description={`Version ${stored.publishedVersion} runs for real: it changes and sends things.`}
      action="Run"
      busy={start.isPending || start.isSuccess}
      disabled={needsEvent && !isChosen}
      error={start.error}
      onSubmit={() => start.mutate({ workflowId: stored.id, ...(needsEvent && { event: choice.event }) })}
      onClose={onClose}
    >
      {(needsEvent || stored.unpublished) && (
        <div className="space-y-4">
          {stored.unpublished && (
            <Notice tone="warning">
              The draft has changes that are not published, so they are not part of this run.
            </Notice>
          )}
          {needsEvent && !isManual && (
            <EventSource
              workflow={workflow}
              source={choice.source}
              placeholder={isWebhook ? "What I fill in below" : undefined}
              onChange={setChoice}
            />
          )}
          {needsEvent && isChosen && (
            <EventFields
              workflow={workflow}
              event={choice.event}
              onChange={(event) => setChoice({ ...choice, event })}
            />
          )}
        </div>
      )}
    </FormDialog>
  );
}
