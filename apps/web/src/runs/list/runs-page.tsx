"use client";

import { Activity, SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useOperation } from "@/api";
import { useCursor } from "@/lib/use-cursor";
import { useDebounced } from "@/lib/use-debounced";
import { useQueryState } from "@/lib/use-query-state";
import { Page } from "@/shell/page";
import { ButtonLink } from "@/ui/button";
import { Input, SearchInput } from "@/ui/input";
import { Pager } from "@/ui/pager";
import { Select } from "@/ui/select";
import { EmptyState, Loaded } from "@/ui/states";
import { RUN_STATUSES, type RunStatus } from "../status";
import { Charts } from "./charts";
import { RunTable } from "./run-table";

const STATUS_OPTIONS = [
  { value: "", label: "Any status" },
  ...Object.entries(RUN_STATUSES).map(([value, { label }]) => ({ value, label })),
];

/** The end of a day in the browser's own time zone. */
function endOf(day: string): string | undefined {
  const end = new Date(`${day}T23:59:59.999`);
  return end.getFullYear() >= 1970 ? end.toISOString() : undefined;
}

export function RunsPage(): ReactNode {
  const [workflowId, setWorkflowId] = useQueryState("workflow");
  const [status, setStatus] = useQueryState("status");
  const [day, setDay] = useState("");
  const [typed, setTyped] = useState("");
  const filter = {
    workflowId: workflowId || undefined,
    status: Object.hasOwn(RUN_STATUSES, status) ? [status as RunStatus] : undefined,
    search: useDebounced(typed.trim()) || undefined,
    until: endOf(day),
  };
  const filterKey = JSON.stringify(filter);
  const { cursor, page, back, forward } = useCursor(filterKey);
  const list = useOperation("runs.list", { ...filter, cursor }, { live: ["runs"], keepPrevious: true });
  return (
    <Page title="Runs" width="wide">
      <Charts workflowId={filter.workflowId} />
      <section aria-label="All runs" className="space-y-3">
        <div className="flex flex-wrap gap-2">
          <SearchInput
            label="Search by workflow, error or id"
            maxLength={200}
            className="flex-1 basis-56"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <WorkflowFilter value={workflowId} onChange={setWorkflowId} />
          <Select aria-label="Status" className="w-32" value={status} options={STATUS_OPTIONS} onChange={setStatus} />
          <label className="flex items-center gap-2 pl-1 text-muted">
            Up to
            <Input
              type="date"
              max="9999-12-31"
              className={day ? "w-34" : "w-34 text-faint"}
              value={day}
              onChange={(event) => setDay(event.target.value)}
            />
          </label>
        </div>
        <div className="card">
          <Loaded query={list}>
            {({ runs, nextCursor }) => (
              <>
                {runs.length > 0 ? (
                  <RunTable key={filterKey} runs={runs} />
                ) : filterKey === "{}" ? (
                  <EmptyState
                    icon={<Activity />}
                    title="No runs yet"
                    action={<ButtonLink href="/">Go to your workflows</ButtonLink>}
                  >
                    Once a workflow is published, each run shows here as it happens.
                  </EmptyState>
                ) : (
                  <EmptyState icon={<SearchX />} title="No run matches">
                    Try fewer filters, or other words.
                  </EmptyState>
                )}
                <Pager label={`Page ${page}`} onPrevious={back} onNext={!!nextCursor && (() => forward(nextCursor))} />
              </>
            )}
          </Loaded>
        </div>
      </section>
    </Page>
  );
}

function WorkflowFilter({ value, onChange }: { value: string; onChange(id: string): void }): ReactNode {
  const workflows = useOperation("workflows.list", { limit: 200 }).data?.workflows ?? [];
  const options = workflows
    .filter(({ publishedVersion }) => publishedVersion)
    .map(({ id, name }) => ({ value: id, label: name }))
    .toSorted((a, b) => a.label.localeCompare(b.label));
  return (
    <Select
      aria-label="Workflow"
      placeholder="One workflow"
      className="w-40 xl:w-56"
      value={value}
      options={[{ value: "", label: "Any workflow" }, ...options]}
      onChange={onChange}
    />
  );
}
