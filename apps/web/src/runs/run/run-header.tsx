import { Ban, ChevronRight, PenLine, RotateCw } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { api, refresh, useCan } from "@/api";
import { formatDuration } from "@/lib/format";
import { PageBar } from "@/shell/page";
import { Button, ButtonLink } from "@/ui/button";
import { useConfirm } from "@/ui/confirm";
import { TimeAgo } from "@/ui/time";
import { ResumeDialog } from "../resume-dialog";
import { canResume, StatusBadge } from "../status";
import { useRunView } from "./run-context";

export function RunHeader(): ReactNode {
  const { run } = useRunView();
  const canWrite = useCan("runs:write");
  const confirm = useConfirm();
  const [resuming, setResuming] = useState(false);
  const cancel = (): void =>
    confirm({
      title: "Stop this run?",
      description: "No new step begins. What it has already sent or changed stays, and you can resume it later.",
      action: "Stop the run",
      run: () => api("runs.cancel", { id: run.id }).then(() => refresh("runs")),
    });
  return (
    <PageBar>
      <div className="flex min-w-0 flex-1 basis-72 items-center gap-2">
        <Link href="/runs" prefetch={false} className="text-muted hover:text-fg">
          Runs
        </Link>
        <ChevronRight className="size-3.5 text-faint" />
        <h1 title={run.workflowName} className="truncate font-semibold">
          {run.workflowName}
        </h1>
        <span role="status" className="flex">
          <StatusBadge status={run.status} />
        </span>
      </div>
      <p className="text-xs whitespace-nowrap text-muted">
        <TimeAgo time={run.createdAt} />
        {run.durationMs !== null && ` · took ${formatDuration(run.durationMs)}`} · version {run.version}
      </p>
      <div className="flex gap-2">
        {run.parentId && <ButtonLink href={`/run?id=${run.parentId}`}>Calling run</ButtonLink>}
        <ButtonLink href={`/workflow?id=${run.workflowId}`} icon={<PenLine />}>
          Open workflow
        </ButtonLink>
        {canWrite && !run.finishedAt && (
          <Button icon={<Ban />} loading={run.cancelRequested} onClick={cancel}>
            Cancel run
          </Button>
        )}
        {canWrite && canResume(run.status) && (
          <Button variant="primary" icon={<RotateCw />} onClick={() => setResuming(true)}>
            Resume
          </Button>
        )}
      </div>
      {resuming && (
        <ResumeDialog
          ids={[run.id]}
          versions={{ own: run.version, latest: run.latestVersion ?? run.version }}
          onClose={() => setResuming(false)}
        />
      )}
    </PageBar>
  );
}
