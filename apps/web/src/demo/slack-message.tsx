import { Children, type ReactNode } from "react";
import { type OperationOutput, useCan, useOperationMutation } from "@/api";
import { Avatar } from "@/ui/avatar";
import { Button, buttonClass } from "@/ui/button";
import { Logo } from "@/ui/logo";
import { TimeAgo } from "@/ui/time";
import { readMrkdwn } from "./mrkdwn";

const STYLES = {
  bold: "font-semibold",
  italic: "italic",
  strike: "line-through",
  code: "rounded bg-hover px-1 font-mono text-xs",
};

type Props = {
  channel: string;
  message: OperationOutput<"demo.slack">["messages"][number];
  onReply?(): void;
  /** The replies in its thread. */
  children?: ReactNode;
};

export function SlackMessage({ channel, message, onReply, children }: Props): ReactNode {
  const { ts, at, author, bot, text, buttons } = message;
  const press = useOperationMutation("demo.press", { refresh: ["demo"] });
  const canPress = useCan("desk:write");
  return (
    <div className="group flex gap-2.5">
      {bot ? <Logo className="size-7" /> : <Avatar name={author} />}
      <div className="min-w-0 flex-1">
        <p className="flex items-baseline gap-2 leading-4">
          <span className="truncate font-semibold">{author}</span>
          <TimeAgo time={at} className="shrink-0 text-xs text-faint" />
          {onReply && (
            <button
              type="button"
              onClick={onReply}
              className="link text-xs opacity-0 group-hover:opacity-100 focus:opacity-100 pointer-coarse:opacity-100"
            >
              Reply
            </button>
          )}
        </p>
        <p className="mt-0.5 whitespace-pre-wrap wrap-anywhere">
          {readMrkdwn(text).map((piece, index) =>
            piece.href ? (
              <a key={index} href={piece.href} target="_blank" rel="noreferrer" className="link">
                {piece.text}
              </a>
            ) : (
              <span key={index} className={piece.style && STYLES[piece.style]}>
                {piece.text}
              </span>
            ),
          )}
        </p>
        <div className="mt-2 flex flex-wrap gap-1.5 empty:hidden">
          {buttons.map(({ actionId, label, style, url }) =>
            url ? (
              <a key={actionId} href={url} target="_blank" rel="noreferrer" className={buttonClass({ size: "sm" })}>
                {label}
              </a>
            ) : (
              <Button
                key={actionId}
                size="sm"
                variant={style === "primary" || style === "danger" ? style : "secondary"}
                disabled={!canPress || press.isPending}
                onClick={() => press.mutate({ channel, ts, actionId })}
              >
                {label}
              </Button>
            ),
          )}
        </div>
        {Children.count(children) > 0 && <div className="mt-3 space-y-3 border-l-2 pl-3">{children}</div>}
      </div>
    </div>
  );
}
