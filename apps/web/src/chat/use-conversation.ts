import type { Conversation } from "@heddle/builder";
import type { Json } from "@heddle/language";
import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { api, type OperationInput, queryClient, refresh, setOperationData, useOperation } from "@/api";
import { browserTimeZone } from "@/lib/format";
import { toast } from "@/ui/toast";

export type Answer = { text: string } | { questionId: string; choiceId: string } | { questionId: string; value: Json };
type Opening = Omit<OperationInput<"conversations.start">, "timeZone">;

const WORKING_POLL_MS = 2000;

/** A reply to a call can arrive after a newer state was fetched. */
function remember(conversation: Conversation): void {
  const known = queryClient.getQueryData<Conversation>(["conversations.get", { id: conversation.id }]);
  if (!known || known.revision <= conversation.revision) {
    setOperationData("conversations.get", { id: conversation.id }, conversation);
  }
}

async function start(opening: Opening): Promise<Conversation> {
  const conversation = await api("conversations.start", { ...opening, timeZone: browserTimeZone() });
  remember(conversation);
  queryClient.removeQueries({ queryKey: ["conversations.list"], type: "inactive" });
  await refresh("conversations.list");
  return conversation;
}

/** Starts a conversation, then opens the editor with it under way. */
export function useOpenConversation(): { open(opening: Opening): void; busy: boolean } {
  const router = useRouter();
  const { mutate, isPending, isSuccess } = useMutation({
    mutationFn: start,
    onSuccess: ({ workflowId }) => router.push(`/workflow?id=${workflowId}&chat=1`),
    onError: (error) => toast.error(error.message),
  });
  return { open: mutate, busy: isPending || isSuccess };
}

export type Chat = {
  conversation: Conversation | undefined;
  loading: boolean;
  error: Error | null;
  /** A call is in flight, or the builder is working. */
  busy: boolean;
  /** What was typed, until the server has it. */
  sending: string | undefined;
  reload(): void;
  send(answer: Answer): Promise<boolean>;
  decide(decision: "approve" | "reject"): Promise<boolean>;
  stop(): void;
  startOver(): void;
};

export function useConversation(workflowId: string, beforeSend?: () => Promise<void>): Chat {
  const list = useOperation("conversations.list", { workflowId });
  const [setAside, setSetAside] = useState<string>();
  const newest = list.data?.conversations[0]?.id;
  const id = newest === setAside ? undefined : newest;
  const [working, setWorking] = useState(false);
  const current = useOperation(
    "conversations.get",
    { id: id ?? "" },
    { enabled: !!id, live: [`conversation:${id}`], pollMs: working ? WORKING_POLL_MS : undefined },
  );
  const conversation = current.data;
  if (working !== (conversation?.status === "working")) setWorking(!working);

  const call = useMutation({
    async mutationFn({ run }: { run(): Promise<Conversation>; text?: string }) {
      // The builder reads the saved draft, so edits made by hand go first.
      await beforeSend?.();
      remember(await run());
    },
    onError(error) {
      toast.error(error.message);
      void refresh("conversations");
    },
  });
  const attempt = (run: () => Promise<Conversation>, text?: string): Promise<boolean> =>
    call.mutateAsync({ run, text }).then(
      () => true,
      () => false,
    );

  return {
    conversation,
    loading: list.isPending || (!!id && current.isPending),
    error: (list.data ? null : list.error) ?? (conversation ? null : current.error),
    busy: call.isPending || working,
    sending: call.isPending ? call.variables.text : undefined,
    reload: () => void refresh("conversations"),
    send(answer) {
      const text = "text" in answer ? answer.text : undefined;
      return attempt(() => (id ? api("conversations.send", { id, ...answer }) : start({ workflowId, text })), text);
    },
    decide: (decision) =>
      attempt(() => api("conversations.decide", { id: id!, proposalId: conversation!.proposal!.id, decision })),
    stop: () => void attempt(() => api("conversations.stop", { id: id! })),
    startOver: () => setSetAside(newest),
  };
}
