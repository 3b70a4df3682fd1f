import Link from "next/link";
import { type ReactNode, useState } from "react";
import { type OperationOutput, useOperationMutation } from "@/api";
import { formatRelative } from "@/lib/format";
import { AppIcon } from "@/ui/app-icon";
import { Badge, type Tone } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Input } from "@/ui/input";
import { toast } from "@/ui/toast";

type Approval = OperationOutput<"approvals.list">["approvals"][number];

const OUTCOMES: Record<Approval["status"], [label: string, tone: Tone]> = {
  pending: ["Waiting", "accent"],
  approved: ["Approved", "success"],
  rejected: ["Rejected", "danger"],
  timed_out: ["Timed out", "warning"],
  withdrawn: ["Withdrawn", "neutral"],
};

export function ApprovalCard({ approval, withinRun }: { approval: Approval; withinRun?: boolean }): ReactNode {
  const { id, runId, workflowName, message, approvers, status, createdAt, expiresAt, decidedBy, decidedAt, comment } =
    approval;
  const [label, tone] = OUTCOMES[status];
  const facts = [
    `Asked of ${approvers.join(", ")} ${formatRelative(createdAt)}`,
    status === "pending" && expiresAt && `times out ${formatRelative(expiresAt)}`,
    decidedBy && decidedAt && `${label.toLowerCase()} by ${decidedBy} ${formatRelative(decidedAt)}`,
  ];
  return (
    <article aria-label={`Approval for ${workflowName}`} className="card space-y-2 p-3.5 wrap-anywhere">
      {!withinRun && (
        <div className="flex items-center gap-2">
          <AppIcon app="approval" size="sm" />
          <Link href={`/run?id=${runId}`} prefetch={false} className="mr-auto truncate font-medium hover:underline">
            {workflowName}
          </Link>
          {status !== "pending" && <Badge tone={tone}>{label}</Badge>}
        </div>
      )}
      <p className="whitespace-pre-wrap">{message}</p>
      {comment && <p className="border-l-2 pl-2.5 whitespace-pre-wrap text-muted">{comment}</p>}
      <p className="text-xs text-muted">{facts.filter(Boolean).join(" · ")}</p>
      {approval.canDecide && <Decision id={id} />}
    </article>
  );
}

function Decision({ id }: { id: string }): ReactNode {
  const [comment, setComment] = useState("");
  const decide = useOperationMutation("approvals.decide", {
    refresh: ["approvals", "runs"],
    onSuccess({ decidedNow, status, decidedBy }) {
      const outcome = OUTCOMES[status][0];
      if (decidedNow) toast.success(`${outcome}. The run goes on.`);
      else toast.error(`It was already settled: ${outcome.toLowerCase()}${decidedBy ? ` by ${decidedBy}` : ""}.`);
    },
  });
  const button = (approved: boolean): ReactNode => (
    <Button
      variant={approved ? "primary" : "secondary"}
      className="max-sm:h-11 max-sm:flex-1"
      disabled={decide.isPending}
      loading={decide.isPending && decide.variables.approved === approved}
      onClick={() => decide.mutate({ id, approved, comment: comment.trim() || undefined })}
    >
      {approved ? "Approve" : "Reject"}
    </Button>
  );
  return (
    <div className="flex flex-wrap gap-2 pt-1">
      <Input
        aria-label="Comment"
        placeholder="Add a comment, if you like"
        maxLength={4000}
        className="max-sm:h-11 max-sm:text-[16px] sm:w-auto sm:flex-1"
        value={comment}
        onChange={(event) => setComment(event.target.value)}
      />
      {button(false)}
      {button(true)}
    </div>
  );
}
