import { describeFailure } from "@heddle/language";
import { RotateCw } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { type OperationOutput, useCan } from "@/api";
import { formatDuration, plural } from "@/lib/format";
import { Button } from "@/ui/button";
import { ROW_TARGET, Table } from "@/ui/table";
import { TimeAgo } from "@/ui/time";
import { Checkbox } from "@/ui/toggles";
import { ResumeDialog } from "../resume-dialog";
import { canResume, SOURCE_LABELS, StatusBadge } from "../status";

type Run = OperationOutput<"runs.list">["runs"][number];

function title({ id, workflowName, error, hold }: Run): ReactNode {
  const note =
    (error && describeFailure(error.message)) ??
    (hold && (hold === "brake" ? "Held by the brake" : "Waiting its turn"));
  return (
    <Link
      href={`/run?id=${id}`}
      prefetch={false}
      title={error?.message ?? workflowName}
      className={`block ${ROW_TARGET}`}
    >
      <span className="block truncate font-medium">{workflowName}</span>
      {note && <span className="block truncate text-xs text-muted">{note}</span>}
    </Link>
  );
}

export function RunTable({ runs }: { runs: Run[] }): ReactNode {
  const [picked, setPicked] = useState<ReadonlySet<string>>(new Set());
  const [resuming, setResuming] = useState<string[]>();
  const canWrite = useCan("runs:write");
  const resumable = canWrite ? runs.filter(({ status }) => canResume(status)).map(({ id }) => id) : [];
  const allPicked = resumable.every((id) => picked.has(id));
  const toggle = (ids: string[], on: boolean): void =>
    setPicked(on ? picked.union(new Set(ids)) : picked.difference(new Set(ids)));
  const box = ({ id, workflowName }: Run): ReactNode =>
    resumable.includes(id) && (
      <Checkbox
        aria-label={`Select this run of ${workflowName}`}
        className="relative z-10 block"
        checked={picked.has(id)}
        onChange={(on) => toggle([id], on)}
      />
    );
  return (
    <>
      <Table
        label="Runs"
        rows={runs}
        rowKey={({ id }) => id}
        corner={
          resumable.length > 0 && (
            <Checkbox
              aria-label="Select all that can be resumed"
              className="block"
              checked={allPicked}
              onChange={(on) => toggle(resumable, on)}
            />
          )
        }
        columns={[
          resumable.length > 0 && { title: "Select", className: "w-10", cell: box },
          { title: "Workflow", cell: title },
          { title: "Status", className: "w-36", cell: ({ status }) => <StatusBadge status={status} /> },
          {
            title: "Started by",
            className: "w-24 text-muted max-xl:hidden",
            cell: ({ source }) => SOURCE_LABELS[source],
          },
          {
            title: "Took",
            className: "w-22 text-muted tabular-nums max-md:hidden",
            cell: ({ durationMs }) => durationMs !== null && formatDuration(durationMs),
          },
          {
            title: "When",
            className: "w-32 text-muted max-sm:hidden",
            cell: ({ createdAt }) => <TimeAgo time={createdAt} />,
          },
        ]}
      />
      {picked.size > 0 && (
        <div className="floating fixed bottom-16 left-1/2 z-20 flex -translate-x-1/2 items-center gap-2 py-2 pr-2 pl-4 whitespace-nowrap">
          <span className="mr-2">{plural(picked.size, "run")} selected</span>
          <Button variant="ghost" onClick={() => setPicked(new Set())}>
            Clear
          </Button>
          <Button variant="primary" icon={<RotateCw />} onClick={() => setResuming([...picked])}>
            Resume
          </Button>
        </div>
      )}
      {resuming && (
        <ResumeDialog ids={resuming} onResumed={(ids) => toggle(ids, false)} onClose={() => setResuming(undefined)} />
      )}
    </>
  );
}
