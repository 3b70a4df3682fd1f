import clsx from "clsx";
import { AtSign, Hash, MessagesSquare, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type OperationOutput, useCan, useOperation, useOperationMutation } from "@/api";
import { Composer } from "@/chat/composer";
import { useFollowEnd } from "@/chat/use-follow-end";
import { IconButton } from "@/ui/button";
import { EmptyState, Loaded } from "@/ui/states";
import { SlackMessage } from "./slack-message";

type Slack = OperationOutput<"demo.slack">;

export function DemoSlack(): ReactNode {
  const [channel, setChannel] = useState<string>();
  const slack = useOperation("demo.slack", { channel }, { live: ["demo"], keepPrevious: true });
  return (
    <div className="card h-[max(24rem,calc(100dvh-20.5rem))] overflow-hidden">
      <Loaded query={slack}>
        {(data) => (
          <div className="flex h-full">
            <ul aria-label="Channels" className="w-32 shrink-0 overflow-y-auto border-r bg-subtle p-2 sm:w-56">
              {data.channels
                .toSorted((a, b) => Math.sign(b.messages) - Math.sign(a.messages))
                .map(({ id, name, direct, messages }) => (
                  <li key={id}>
                    <button
                      type="button"
                      aria-current={id === data.channel}
                      onClick={() => setChannel(id)}
                      className={clsx(
                        "option min-h-7 w-full hover:bg-hover focus-visible:bg-hover",
                        id === data.channel ? "bg-hover font-medium" : "text-muted",
                      )}
                    >
                      {direct ? <AtSign className="size-3.5" /> : <Hash className="size-3.5" />}
                      <span className="flex-1 truncate text-left">{name}</span>
                      {messages > 0 && <span className="text-xs text-muted">{messages}</span>}
                    </button>
                  </li>
                ))}
            </ul>
            <Channel key={data.channel} slack={data} onSpeak={() => setChannel(data.channel)} />
          </div>
        )}
      </Loaded>
    </div>
  );
}

function Channel({ slack: { channels, channel, messages }, onSpeak }: { slack: Slack; onSpeak(): void }): ReactNode {
  const current = channels.find(({ id }) => id === channel);
  const name = `${current?.direct ? "" : "#"}${current?.name}`;
  const [text, setText] = useState("");
  const [threadTs, setThreadTs] = useState<string>();
  const say = useOperationMutation("demo.say", { refresh: ["demo"], onSuccess: () => setText("") });
  const scroller = useFollowEnd(messages.length);
  const canSpeak = useCan("desk:write");
  const threads = Map.groupBy(messages, (message) => message.threadTs ?? message.ts);
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <h3 className="truncate border-b px-4 py-2.5 font-semibold">{name}</h3>
      <div
        ref={scroller}
        tabIndex={0}
        role="log"
        aria-label={`Messages in ${name}`}
        className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2"
      >
        <div className="flex min-h-full flex-col gap-4 p-4">
          {messages.length === 0 && (
            <EmptyState icon={<MessagesSquare />} title="No messages yet" className="my-auto">
              What your workflows post here shows at once.
            </EmptyState>
          )}
          {[...threads].map(([ts, [first, ...replies]]) => (
            <SlackMessage
              key={ts}
              channel={channel}
              message={first!}
              onReply={canSpeak ? () => setThreadTs(ts) : undefined}
            >
              {replies.map((reply) => (
                <SlackMessage key={reply.ts} channel={channel} message={reply} />
              ))}
            </SlackMessage>
          ))}
        </div>
      </div>
      {canSpeak && (
        <div className="px-3 pb-3" onFocus={onSpeak}>
          {threadTs && (
            <p className="flex items-center gap-1 pl-1 text-xs text-muted">
              Replying in a thread
              <IconButton size="sm" label="Leave the thread" onClick={() => setThreadTs(undefined)}>
                <X />
              </IconButton>
            </p>
          )}
          <Composer
            label={`Message ${name}`}
            placeholder="Say something as a demo colleague, or mention @heddle"
            value={text}
            onChange={setText}
            loading={say.isPending}
            onSend={(typed) => say.mutate({ channel, text: typed, threadTs })}
          />
        </div>
      )}
    </div>
  );
}
