import { sampleFor } from "@heddle/engine/rehearsal/sample";
import { type Catalog, findTrigger, type Json, type JsonSchema, schemasFor, type Workflow } from "@heddle/language";
import type { ReactNode } from "react";
import { useOperation } from "@/api";
import { SchemaForm } from "@/forms/schema-form";
import { formatDateTime } from "@/lib/format";
import { Field } from "@/ui/field";
import { Select } from "@/ui/select";
import { useEditorState } from "./state/store";

export function eventSchemaOf({ trigger }: Workflow, catalog: Catalog): JsonSchema {
  const entry = trigger && findTrigger(catalog, trigger.name);
  return entry ? schemasFor(catalog, entry, trigger.input).output : {};
}

export function sampleEvent(workflow: Workflow, catalog: Catalog): Json {
  return sampleFor(eventSchemaOf(workflow, catalog)) ?? {};
}

/** `source` is "sample", or the id of the run that the event started. */
export type EventChoice = { source: string; event: Json };

export function EventSource({
  workflow,
  source,
  placeholder = "Choose an event…",
  onChange,
}: {
  workflow: Workflow;
  source: string;
  placeholder?: string;
  onChange(choice: EventChoice): void;
}): ReactNode {
  const workflowId = useEditorState((state) => state.id);
  const catalog = useEditorState((state) => state.catalog);
  const events = useOperation("triggers.pastEvents", { workflowId, limit: 10 }).data?.events ?? [];
  const options = [
    { value: "sample", label: "A made-up sample" },
    ...events.map(({ runId, at }) => ({ value: runId, label: `The event of ${formatDateTime(at)}` })),
  ];
  const eventOf = (next: string): Json =>
    events.find(({ runId }) => runId === next)?.event ?? sampleEvent(workflow, catalog);
  return (
    <Field label="Start from">
      <Select
        value={source}
        options={options}
        placeholder={source || placeholder}
        onChange={(next) => onChange({ source: next, event: eventOf(next) })}
      />
    </Field>
  );
}

export function EventFields({
  workflow,
  event,
  onChange,
}: {
  workflow: Workflow;
  event: Json;
  onChange(event: Json): void;
}): ReactNode {
  const catalog = useEditorState((state) => state.catalog);
  return (
    <div data-own-undo>
      <SchemaForm<Json> label="Event" schema={eventSchemaOf(workflow, catalog)} value={event} onChange={onChange} />
    </div>
  );
}
