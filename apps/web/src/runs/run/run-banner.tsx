import { describeFailure, describeNode } from "@heddle/language";
import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { useCan, useOperation } from "@/api";
import { useOpenConversation } from "@/chat/use-conversation";
import { ApprovalCard } from "@/inbox/approval-card";
import { formatDateTime, formatRelative } from "@/lib/format";
import { Button, ButtonLink } from "@/ui/button";
import { Notice } from "@/ui/notice";
import { useRunView } from "./run-context";

/** Says why a run has stopped, and what can be done about it. */
export function RunBanner(): ReactNode {
  const { run, nodes, catalog } = useRunView();
  const { id, status, error, hold, wakeAt } = run;
  const canBuild = useCan("workflows:write");
  const { open, busy } = useOpenConversation();
  const pending = useOperation(
    "approvals.list",
    { runId: id, status: "pending" },
    { enabled: !run.finishedAt, live: [`run:${id}`, "inbox"] },
  );
  const approvals = (!run.finishedAt && pending.data?.approvals) || [];
  const node = error?.nodeId ? nodes.get(error.nodeId) : undefined;
  const where = node ? ` at “${node.title ?? describeNode(node, catalog)}”` : "";
  const mended = (run.latestVersion ?? 0) > run.version;
  const remedies = canBuild && (
    <>
      <Button size="sm" icon={<Sparkles className="size-3.5" />} loading={busy} onClick={() => open({ runId: id })}>
        Mend it in the chat
      </Button>
      <ButtonLink size="sm" href={`/workflow?id=${run.workflowId}${node ? `&node=${node.id}` : ""}`}>
        Edit the step
      </ButtonLink>
    </>
  );
  return (
    <div className="shrink-0 space-y-2 border-b p-2 empty:hidden md:max-h-[40%] md:overflow-y-auto">
      {status === "failed" && (
        <Notice tone="danger" title={<span className="line-clamp-2">Failed{where}</span>} action={remedies}>
          <p className="line-clamp-3">{error && describeFailure(error.message, node && { node, catalog })}</p>
          {mended && (
            <p className="mt-1 text-muted">
              Version {run.latestVersion} has been published since. You can resume this run on it.
            </p>
          )}
        </Notice>
      )}
      {status === "needs_attention" && (
        <Notice tone="warning" title={<span className="line-clamp-2">Stopped{where}</span>}>
          Heddle cannot tell whether this went through, and will not risk doing it twice. Look in the other system, then
          say what happened in the timeline.
        </Notice>
      )}
      {hold === "brake" && (
        <Notice
          tone="warning"
          title="Held by the brake"
          action={
            <ButtonLink size="sm" href="/inbox">
              Open the inbox
            </ButtonLink>
          }
        >
          This workflow started runs unusually fast. Its events are kept until someone releases them.
        </Notice>
      )}
      {hold === "turn" && <Notice>It starts when an earlier run for the same record has finished.</Notice>}
      {status === "waiting" && wakeAt && pending.data && approvals.length === 0 && (
        <Notice tone="accent">
          It goes on {formatRelative(wakeAt)}, at {formatDateTime(wakeAt)}.
        </Notice>
      )}
      {approvals.map((approval) => (
        <ApprovalCard key={approval.id} approval={approval} withinRun />
      ))}
    </div>
  );
}
