import Link from "next/link";
import type { ReactNode } from "react";
import { useOperation } from "@/api";
import { StatusIcon } from "@/runs/status";
import { TimeAgo } from "@/ui/time";

export function LatestRuns(): ReactNode {
  const runs = useOperation("runs.list", { limit: 3 }, { live: ["runs"] }).data?.runs;
  return (
    <div className="flex h-6 items-center gap-4 text-xs text-muted">
      {runs?.length === 0 && (
        <p>
          Nothing has run yet.{" "}
          <Link href="/templates" prefetch={false} className="link">
            Publish a template
          </Link>{" "}
          to have something respond.
        </p>
      )}
      {!!runs?.length && <p className="shrink-0">Latest runs</p>}
      {runs?.map(({ id, status, workflowName, createdAt }, index) => (
        <Link
          key={id}
          href={`/run?id=${id}`}
          prefetch={false}
          className={`flex max-w-72 min-w-0 items-center gap-1.5 hover:underline ${index > 0 ? "max-md:hidden" : ""}`}
        >
          <StatusIcon status={status} />
          <span className="truncate text-fg">{workflowName}</span>
          <TimeAgo time={createdAt} className="shrink-0" />
        </Link>
      ))}
    </div>
  );
}
