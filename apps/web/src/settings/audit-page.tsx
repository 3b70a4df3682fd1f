"use client";

import { ScrollText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type OperationOutput, useOperation } from "@/api";
import { formatDateTime, humanize } from "@/lib/format";
import { useCursor } from "@/lib/use-cursor";
import { Section } from "@/shell/page";
import { Dialog } from "@/ui/dialog";
import { JsonView } from "@/ui/json-view";
import { Pager } from "@/ui/pager";
import { Select } from "@/ui/select";
import { EmptyState, Loaded } from "@/ui/states";
import { ROW_TARGET, Table } from "@/ui/table";
import { TimeAgo } from "@/ui/time";

type Entry = OperationOutput<"audit.list">["entries"][number];

const WAYS_IN: Record<string, string> = { session: "The app", key: "API key", oauth: "Assistant" };

/** `members.revokeInvitation` reads "Members: revoke invitation". */
function describe(action: string): string {
  return action
    .split(".")
    .map((part, index) => (index === 0 ? humanize(part) : humanize(part).toLowerCase()))
    .join(": ");
}

export function AuditPage(): ReactNode {
  const [actorId, setActorId] = useState("");
  const [open, setOpen] = useState<Entry>();
  const { cursor, page, back, forward } = useCursor(actorId);
  const list = useOperation("audit.list", { cursor, limit: 50, actorId: actorId || undefined }, { keepPrevious: true });
  const members = useOperation("members.list", {}).data?.members ?? [];
  const people = [
    { value: "", label: "Everyone" },
    ...members.map(({ userId, name }) => ({ value: userId, label: name })),
  ];
  const workflows = useOperation("workflows.list", { limit: 200 }).data?.workflows ?? [];
  const names = new Map([
    ...workflows.map(({ id, name }) => [id, name] as const),
    ...members.map(({ userId, name }) => [userId, name] as const),
  ]);
  function subjectOf({ target, details }: Entry): string | undefined {
    const { name, email, workflowId } = Object(details) as Record<string, string | undefined>;
    return names.get(target ?? workflowId ?? "") ?? name ?? email;
  }
  const what = (entry: Entry): ReactNode => (
    <button
      type="button"
      className={`block w-full truncate text-left font-medium ${ROW_TARGET}`}
      onClick={() => setOpen(entry)}
    >
      {describe(entry.action)}
      <span className="block truncate text-xs font-normal text-muted">{subjectOf(entry)}</span>
    </button>
  );
  return (
    <Section
      title="Audit log"
      description="Every change, and who made it."
      actions={<Select aria-label="Who" className="w-44" value={actorId} options={people} onChange={setActorId} />}
    >
      <div className="card overflow-hidden">
        <Loaded query={list}>
          {({ entries, nextCursor }) =>
            entries.length === 0 ? (
              <EmptyState icon={<ScrollText />} title="No changes yet" />
            ) : (
              <>
                <Table
                  label="Audit log"
                  rows={entries}
                  rowKey={({ id }) => id}
                  columns={[
                    { title: "What", cell: what },
                    { title: "Who", className: "w-1/4", cell: ({ actorName }) => actorName },
                    {
                      title: "Through",
                      className: "w-24 text-muted max-xl:hidden",
                      cell: ({ via }) => WAYS_IN[via] ?? humanize(via),
                    },
                    { title: "When", className: "w-32 text-muted", cell: ({ at }) => <TimeAgo time={at} /> },
                  ]}
                />
                <Pager label={`Page ${page}`} onPrevious={back} onNext={!!nextCursor && (() => forward(nextCursor))} />
              </>
            )
          }
        </Loaded>
      </div>
      {open && (
        <Dialog
          title={describe(open.action)}
          description={`${open.actorName}, ${formatDateTime(open.at)}`}
          onClose={() => setOpen(undefined)}
        >
          <JsonView value={{ action: open.action, target: open.target, details: open.details }} />
        </Dialog>
      )}
    </Section>
  );
}
