import type { Intent, Message } from "@heddle/builder";
import { memo, type ReactNode } from "react";
import { Notice } from "@/ui/notice";

const PLAIN = "whitespace-pre-wrap wrap-anywhere";

export function UserBubble({ text }: { text: string }): ReactNode {
  return (
    <p className={`ml-auto w-fit max-w-[88%] rounded-xl rounded-br-sm bg-hover px-3 py-1.5 ${PLAIN}`}>
      <span className="sr-only">You: </span>
      {text}
    </p>
  );
}

export const ChatMessage = memo(function ChatMessage({ message }: { message: Message }): ReactNode {
  if (message.role === "user") return <UserBubble text={message.text} />;
  if (message.intent) return <IntentCard intent={message.intent} />;
  if (message.kind === "problem") {
    return (
      <Notice tone="warning">
        <p className={PLAIN}>{message.text}</p>
      </Notice>
    );
  }
  if (message.kind === "notice")
    return <p className={`border-l-2 pl-2.5 text-xs text-muted ${PLAIN}`}>{message.text}</p>;
  return <p className={PLAIN}>{message.text}</p>;
});

function IntentCard({ intent }: { intent: Intent }): ReactNode {
  return (
    <div className="space-y-2 rounded-lg border bg-subtle p-3 wrap-anywhere">
      <p className="text-xs font-medium text-muted">What I understood</p>
      <p>{intent.summary}</p>
      <ol className="list-decimal space-y-0.5 pl-5 marker:text-faint">
        {intent.requirements.map(({ number, text }) => (
          <li key={number} value={number}>
            {text}
          </li>
        ))}
      </ol>
      {intent.values.length > 0 && (
        <dl className="grid grid-cols-[fit-content(45%)_1fr] gap-x-3 gap-y-1 border-t pt-2 text-xs">
          {intent.values.map(({ name, shown, quote }) => (
            <div key={name} className="contents">
              <dt className="text-muted first-letter:uppercase">{name}</dt>
              <dd>
                {shown} {quote === null && <span className="text-faint">(default)</span>}
              </dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}
