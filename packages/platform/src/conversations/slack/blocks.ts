import type { Conversation, Intent, Message, Proposal, Question } from "@heddle/builder";
import { escapeForSink } from "@heddle/language/evaluate/sinks";
import { counted } from "@heddle/language/views/words";

type Button = {
  type: "button";
  text: { type: "plain_text"; text: string };
  action_id: string;
  value?: string;
  url?: string;
  style?: "primary" | "danger";
};
export type Block =
  | { type: "section"; text: { type: "mrkdwn"; text: string; verbatim: true } }
  | { type: "actions"; elements: Button[] };

/** What a button of ours carries. */
export type Pressed = { id: string; questionId?: string; choiceId?: string; proposalId?: string };

const MAX_SECTION_LENGTH = 2900;
const MAX_LABEL_LENGTH = 75;

export const escape = (text: string): string => escapeForSink("mrkdwn", text);

/** Takes mrkdwn. It is cut where no entity is split. */
export function section(text: string): Block {
  const fitted = text.length > MAX_SECTION_LENGTH ? `${text.slice(0, MAX_SECTION_LENGTH).replace(/&\w*$/, "")}…` : text;
  return { type: "section", text: { type: "mrkdwn", text: fitted || " ", verbatim: true } };
}

function button(label: string, action: string, extra: Partial<Button>): Button {
  const text = label.length > MAX_LABEL_LENGTH ? `${label.slice(0, MAX_LABEL_LENGTH - 1)}…` : label;
  return { type: "button", text: { type: "plain_text", text }, action_id: `builder:${action}`, ...extra };
}

const carrying = (pressed: Pressed): Partial<Button> => ({ value: JSON.stringify(pressed) });

const list = (title: string, lines: string[]): Block[] =>
  lines.length > 0 ? [section([`*${title}*`, ...lines.map(escape)].join("\n"))] : [];

function intentBlocks({ requirements, values }: Intent): Block[] {
  return [
    ...list(
      "What it must do",
      requirements.map(({ number, text }) => `${number}. ${text}`),
    ),
    ...list(
      "With",
      values.map(({ name, shown, quote }) => `• ${name}: ${shown}${quote === null ? " (default)" : ""}`),
    ),
  ];
}

function questionBlocks(id: string, question: Question): Block[] {
  const elements = question.choices.map((choice) =>
    button(choice.label, `choice:${choice.id}`, carrying({ id, questionId: question.id, choiceId: choice.id })),
  );
  return elements.length > 0 ? [{ type: "actions", elements }] : [];
}

function proposalBlocks(id: string, proposal: Proposal, canvasUrl: string, canPublish: boolean): Block[] {
  const { base, outline, changes, rehearsals, backtest, concerns } = proposal;
  const pressed = carrying({ id, proposalId: proposal.id });
  const tried = rehearsals.map(
    ({ name, passed, calls }) =>
      `${passed ? "✓" : "✗"} ${name}: ${calls.map(({ text }) => text).join(", ") || "nothing happens"}`,
  );
  return [
    ...(base.steps.length === 0
      ? list(
          escape(proposal.workflow.name),
          outline.map(({ depth, text }) => `${"    ".repeat(depth)}• ${text}`),
        )
      : list(
          "Changes",
          changes.map(({ text }) => `• ${text}`),
        )),
    ...list("Rehearsed", [
      ...tried,
      ...(backtest ? [`It would have acted on ${backtest.fired} of ${counted(backtest.events, "past event")}.`] : []),
    ]),
    ...list(
      "Look at this first",
      concerns.map((concern) => `• ${concern}`),
    ),
    {
      type: "actions",
      elements: [
        ...(canPublish ? [button("Approve and publish", "publish", { ...pressed, style: "primary" })] : []),
        button(canPublish ? "Approve as a draft" : "Approve", "approve", pressed),
        button("Reject", "reject", { ...pressed, style: "danger" }),
        button("Open the canvas", "canvas", { url: canvasUrl }),
      ],
    },
  ];
}

/** Only the open question and the waiting proposal get buttons. */
export function blocksFor(
  message: Message,
  conversation: Conversation,
  canvasUrl: string,
  canPublish: boolean,
): Block[] {
  const { id, question, proposal, messages } = conversation;
  const isProposal = proposal?.status === "waiting" && message === messages.findLast(({ kind }) => kind === "proposal");
  return [
    section(escape(message.text)),
    ...(message.intent ? intentBlocks(message.intent) : []),
    ...(question?.id === message.id ? questionBlocks(id, question) : []),
    ...(isProposal ? proposalBlocks(id, proposal, canvasUrl, canPublish) : []),
  ];
}
