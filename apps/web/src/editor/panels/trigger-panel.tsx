import { constantValue, findTrigger, schemasFor, type Trigger, TRIGGER_ID } from "@heddle/language";
import { lazy, type ReactNode, Suspense } from "react";
import { lookOfTrigger, NodeIcon } from "@/canvas/node-look";
import { Button } from "@/ui/button";
import { EmptyState, Skeleton } from "@/ui/states";
import { edit } from "../state/history";
import { isEditable, shownWorkflow, useEditor, useEditorState } from "../state/store";
import { ConnectionField, ConnectionNotice } from "./connection";
import { PanelFrame } from "./frame";
import { NodeForm } from "./node-form";
import { InputFields } from "./step-fields";
import { TriggerHealth, WebhookDetails } from "./webhook-details";

// It brings the time zone and cron libraries with it.
const ScheduleEditor = lazy(async () => ({ default: (await import("@/forms/schedule-editor")).ScheduleEditor }));

export function TriggerPanel(): ReactNode {
  const editor = useEditor();
  const catalog = useEditorState((state) => state.catalog);
  const editable = useEditorState(isEditable);
  const trigger = useEditorState((state) => shownWorkflow(state).trigger);
  const entry = trigger ? findTrigger(catalog, trigger.name) : undefined;
  const schemas = trigger && entry && schemasFor(catalog, entry, trigger.input);
  const pick = (): void => editor.setState({ tab: "canvas", picking: { kind: "trigger" } });

  function change(next: Trigger): void {
    const field = document.activeElement?.closest<HTMLElement>("[data-field]")?.dataset.field;
    edit(editor, [{ op: "update", workflow: { trigger: next } }], { key: `${TRIGGER_ID} ${field}` });
  }

  return (
    <PanelFrame
      icon={<NodeIcon look={lookOfTrigger(trigger, catalog)} size="sm" />}
      title={entry?.title ?? trigger?.name ?? "Trigger"}
      actions={
        trigger &&
        editable && (
          <Button size="sm" variant="ghost" aria-label="Change the trigger" onClick={pick}>
            Change
          </Button>
        )
      }
    >
      {!trigger && (
        <EmptyState
          title="Nothing starts this workflow yet"
          action={
            editable && (
              <Button variant="primary" onClick={pick}>
                Choose a trigger
              </Button>
            )
          }
        >
          It can be an event in one of your systems, a schedule or a webhook.
        </EmptyState>
      )}
      {entry && trigger?.name !== "schedule" && (
        <p className="line-clamp-3 wrap-anywhere text-muted">{entry.description}</p>
      )}
      {trigger && (
        <>
          <ConnectionNotice entryName={trigger.name} connection={trigger.connection} />
          <TriggerHealth />
          <NodeForm
            key={trigger.name}
            nodeId={TRIGGER_ID}
            root={schemas?.input}
            connection={trigger.connection}
            hasFieldFor={() => !!schemas}
          >
            {trigger.name === "schedule" && constantValue(trigger.input) !== undefined ? (
              <Suspense fallback={<Skeleton className="h-40" />}>
                <ScheduleEditor value={trigger.input} onChange={(input) => change({ ...trigger, input })} />
              </Suspense>
            ) : (
              schemas && (
                <InputFields
                  schema={schemas.input}
                  value={trigger.input}
                  onChange={(input) => change({ ...trigger, input })}
                />
              )
            )}
            <ConnectionField
              entryName={trigger.name}
              connection={trigger.connection}
              onChange={(connection) => change({ ...trigger, connection })}
            />
          </NodeForm>
          {trigger.name === "webhook" && schemas && <WebhookDetails event={schemas.output} />}
        </>
      )}
    </PanelFrame>
  );
}
