import { describeFailure } from "@heddle/language";
import { Sparkles } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { api, type OperationOutput, refresh, useCan, useOperationMutation } from "@/api";
import { useOpenConversation } from "@/chat/use-conversation";
import { formatCount, formatRelative } from "@/lib/format";
import { Badge, type Tone } from "@/ui/badge";
import { Button, ButtonLink } from "@/ui/button";
import { useConfirm } from "@/ui/confirm";

type Alert = OperationOutput<"alerts.list">["alerts"][number];

const KINDS: Record<Alert["kind"], [label: string, tone: Tone]> = {
  "run-failed": ["Run failed", "danger"],
  "needs-attention": ["Needs attention", "warning"],
  drift: ["A system changed", "warning"],
  access: ["Connection closed", "danger"],
  brake: ["Events held", "warning"],
  trigger: ["Trigger problem", "danger"],
};

export function AlertCard({ alert, dismissed }: { alert: Alert; dismissed: boolean }): ReactNode {
  const { id, kind, workflowId, workflowName, runId, message, count, firstAt, lastAt } = alert;
  const [label, tone] = KINDS[kind];
  const canBuild = useCan("workflows:write") && !dismissed;
  const canRun = useCan("runs:write") && !dismissed;
  const { open, busy } = useOpenConversation();
  const dismiss = useOperationMutation("alerts.dismiss", { refresh: ["alerts"] });
  const opening =
    kind === "drift"
      ? { workflowId, text: `Mend this workflow: ${message}` }
      : kind === "run-failed" && runId && { runId };
  return (
    <article aria-label={`${label}: ${workflowName}`} className="card space-y-2 p-3.5 wrap-anywhere">
      <div className="flex items-center gap-2">
        <Link
          href={`/workflow?id=${workflowId}`}
          prefetch={false}
          className="mr-auto truncate font-medium hover:underline"
        >
          {workflowName}
        </Link>
        <Badge tone={tone}>{label}</Badge>
      </div>
      <p className="line-clamp-6 whitespace-pre-wrap">{kind === "run-failed" ? describeFailure(message) : message}</p>
      <p className="text-xs text-muted first-letter:uppercase">
        {count > 1 && `${formatCount(count)} times, first ${formatRelative(firstAt)}, last `}
        {formatRelative(lastAt)}
      </p>
      <div className="flex flex-wrap gap-2 pt-1 empty:hidden max-sm:*:h-11 max-sm:*:flex-1">
        {runId && <ButtonLink href={`/run?id=${runId}`}>See the run</ButtonLink>}
        {kind === "run-failed" && count > 1 && (
          <ButtonLink href={`/runs?workflow=${workflowId}&status=failed`}>All failed runs</ButtonLink>
        )}
        {canBuild && opening && (
          <Button icon={<Sparkles />} loading={busy} onClick={() => open(opening)}>
            Mend it in the chat
          </Button>
        )}
        {canRun && kind === "brake" && <BrakeActions workflowId={workflowId} />}
        {/* Dismissing a brake's alert would hide the only way to release its events. */}
        {canBuild && kind !== "brake" && (
          <Button
            variant="ghost"
            className="ml-auto"
            loading={dismiss.isPending}
            onClick={() => dismiss.mutate({ id })}
          >
            Dismiss
          </Button>
        )}
      </div>
    </article>
  );
}

function BrakeActions({ workflowId }: { workflowId: string }): ReactNode {
  const confirm = useConfirm();
  const release = (cancel: boolean) => () =>
    api("runs.releaseHeld", { workflowId, cancel }).then(() => refresh("alerts", "runs"));
  return (
    <>
      <ButtonLink href={`/runs?workflow=${workflowId}&status=queued`}>See the held runs</ButtonLink>
      <Button
        onClick={() =>
          confirm({
            title: "Run the held events?",
            description: "Check first that the workflow is not setting itself off.",
            action: "Run them",
            safe: true,
            run: release(false),
          })
        }
      >
        Run them
      </Button>
      <Button
        onClick={() =>
          confirm({
            title: "Cancel the held runs?",
            description: "They stay in the list as cancelled, and new events run as usual.",
            action: "Cancel them",
            run: release(true),
          })
        }
      >
        Cancel them
      </Button>
    </>
  );
}
