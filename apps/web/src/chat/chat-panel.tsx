import type { Workflow } from "@heddle/language";
import { MessageSquarePlus, Sparkles } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { useCan } from "@/api";
import { DemoOffer } from "@/demo/demo-offer";
import { Badge } from "@/ui/badge";
import { IconButton } from "@/ui/button";
import { EmptyState, ErrorState, LoadingRows } from "@/ui/states";
import { Composer } from "./composer";
import { GuidedNote } from "./guided-note";
import { ChatMessage, UserBubble } from "./message";
import { Progress } from "./progress";
import { ProposalActions, ProposalCard } from "./proposal";
import { QuestionAnswers } from "./question";
import { type Answer, useConversation } from "./use-conversation";
import { useFollowEnd } from "./use-follow-end";

export type ChatPanelProps = {
  workflowId: string;
  onPreview(workflow: Workflow | null): void;
  onApplied(): void;
  beforeSend?(): Promise<void>;
  onSelectNode?(nodeId: string): void;
};

export function ChatPanel(props: ChatPanelProps): ReactNode {
  if (useCan("conversations:write")) return <Chat key={props.workflowId} {...props} />;
  return (
    <EmptyState icon={<Sparkles />} title="You can look, but not change" className="h-full">
      Ask an admin for the editor role to build workflows in the chat.
    </EmptyState>
  );
}

function Chat({ workflowId, onPreview, onApplied, beforeSend, onSelectNode }: ChatPanelProps): ReactNode {
  const chat = useConversation(workflowId, beforeSend);
  const { conversation, busy } = chat;
  const { question, proposal, preview = null } = conversation ?? {};
  const waiting = proposal?.status === "waiting" ? proposal : undefined;
  const asking = !!question && !busy;
  const input = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState("");
  const scroller = useFollowEnd(conversation?.messages.length);

  // Watching the status also notices an approval given in Slack or in another tab.
  const awaited = useRef<string>(undefined);
  const applied = useEffectEvent(onApplied);
  useEffect(() => {
    if (proposal?.status === "approved" && awaited.current === proposal.id) applied();
    awaited.current = proposal?.status === "waiting" ? proposal.id : undefined;
  }, [proposal?.id, proposal?.status]);

  // After the effect above, so that an approval is heard of before its preview goes.
  const showPreview = useEffectEvent(onPreview);
  useEffect(() => showPreview(preview), [preview]);
  useEffect(() => () => showPreview(null), []);

  function answer(given: Answer): void {
    // The choices are about to go, and a keyboard's focus would go with them.
    if (document.activeElement?.matches(":focus-visible")) input.current?.focus();
    void chat.send(given);
  }

  async function sendText(typed: string): Promise<void> {
    setText("");
    if (!(await chat.send({ text: typed }))) setText((since) => since || typed);
  }

  return (
    <section aria-label="Chat" className="flex h-full min-h-0 flex-col">
      <div className="flex h-10 shrink-0 items-center gap-2 border-b pr-2 pl-4">
        <h2 className="font-medium">Chat</h2>
        {conversation?.mode === "guided" && <Badge>Guided mode</Badge>}
        {conversation && (
          <IconButton size="sm" label="Start a new chat" className="ml-auto" disabled={busy} onClick={chat.startOver}>
            <MessageSquarePlus />
          </IconButton>
        )}
      </div>
      <DemoOffer compact />
      <div ref={scroller} tabIndex={0} className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2">
        <div className="flex min-h-full flex-col gap-3 px-4 py-3">
          {chat.error ? (
            <ErrorState error={chat.error} onRetry={chat.reload} />
          ) : chat.loading ? (
            <LoadingRows />
          ) : (
            !conversation &&
            !chat.sending && (
              <EmptyState icon={<Sparkles />} title="Say what should happen" className="my-auto px-2">
                Describe a workflow or a change. You see the result on the canvas before anything is kept.
              </EmptyState>
            )
          )}
          <div role="log" aria-label="Messages" className="space-y-3 empty:hidden">
            {conversation?.messages.map((message, index, all) => (
              <div key={message.id} data-read-from-start={(asking && index === all.length - 1) || undefined}>
                <ChatMessage message={message} />
              </div>
            ))}
          </div>
          {chat.sending && conversation?.messages.at(-1)?.text !== chat.sending && <UserBubble text={chat.sending} />}
          {conversation?.streamingText && (
            <p className="whitespace-pre-wrap wrap-anywhere">{conversation.streamingText}</p>
          )}
          {asking && <QuestionAnswers key={question.id} question={question} onAnswer={answer} />}
          {conversation?.status === "working" && <Progress stages={conversation.stages} />}
          {waiting && <ProposalCard proposal={waiting} onSelectNode={onSelectNode} />}
        </div>
      </div>
      <div className="shrink-0 space-y-2 px-3 pb-3">
        {waiting && <ProposalActions busy={busy} onDecide={chat.decide} onChange={() => input.current?.focus()} />}
        <Composer
          ref={input}
          label="Message"
          placeholder={
            waiting
              ? "Or say what to change…"
              : question
                ? (question.hint ?? "Type your answer…")
                : "Describe it, or ask a question…"
          }
          value={text}
          onChange={setText}
          onSend={sendText}
          disabled={busy || chat.loading}
          onStop={conversation?.status === "working" ? chat.stop : undefined}
        />
        {conversation?.mode === "guided" && <GuidedNote />}
      </div>
    </section>
  );
}
