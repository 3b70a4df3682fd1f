import { ThumbsDown, ThumbsUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCan, useOperationMutation } from "@/api";
import { useOpenConversation } from "@/chat/use-conversation";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { Field } from "@/ui/field";
import { Textarea } from "@/ui/input";
import { useRunView } from "./run-context";

export function Feedback(): ReactNode {
  const { id, feedback } = useRunView().run;
  const [reason, setReason] = useState<string>();
  const conversation = useOpenConversation();
  const record = useOperationMutation("runs.feedback", {
    refresh: ["runs.get"],
    onSuccess: (_, given) => given.reason && conversation.open({ runId: id, text: given.reason }),
  });
  if (!useCan("workflows:write")) return null;
  return (
    <div className="flex shrink-0 items-center gap-1 border-t py-2 pr-2 pl-4">
      <p className="mr-auto text-muted">
        {feedback ? `Marked as ${feedback.useful ? "useful" : "not useful"}.` : "Was this result useful?"}
      </p>
      <Button
        size="sm"
        variant="ghost"
        aria-pressed={feedback?.useful === true}
        icon={<ThumbsUp className="size-3.5" />}
        onClick={() => record.mutate({ id, useful: true })}
      >
        Yes
      </Button>
      <Button
        size="sm"
        variant="ghost"
        aria-pressed={feedback?.useful === false}
        icon={<ThumbsDown className="size-3.5" />}
        onClick={() => setReason(feedback?.reason ?? "")}
      >
        No
      </Button>
      {reason !== undefined && (
        <FormDialog
          title="What should have happened?"
          description="The chat opens with this run and your words, and proposes a change."
          action={reason.trim() ? "Propose a change" : "Mark as not useful"}
          busy={record.isPending || conversation.busy}
          onClose={() => setReason(undefined)}
          onSubmit={() => {
            record.mutate({ id, useful: false, reason: reason.trim() || undefined });
            if (!reason.trim()) setReason(undefined);
          }}
        >
          <Field label="What was wrong">
            <Textarea maxLength={4000} value={reason} onChange={(event) => setReason(event.target.value)} />
          </Field>
        </FormDialog>
      )}
    </div>
  );
}
