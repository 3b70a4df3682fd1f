import { type Json, stringifyJson } from "@heddle/language";
import { addMessage, type ConversationState, say } from "./state.ts";

const MAX_MESSAGES = 400;

export type Received = { text?: string; questionId?: string; choiceId?: string; value?: Json; key?: string };

/** Stores what the person sent, to be acted on by `advance`. Returns why it cannot be taken, if it cannot. */
export function receive(state: ConversationState, sent: Received): string | undefined {
  const { question } = state;
  if (sent.key !== undefined && state.received.includes(sent.key)) return undefined;
  if (state.messages.length >= MAX_MESSAGES) return "This conversation is full. Start a new one to go on.";
  if (sent.questionId !== undefined && sent.questionId !== question?.id) {
    return "That question has already been answered. Answer the latest one instead.";
  }
  const typed = sent.text?.trim() ?? "";
  const choice = question?.choices.find(({ id, label }) =>
    sent.choiceId === undefined
      ? label.toLowerCase() === typed.toLowerCase().replace(/[.!]$/, "")
      : id === sent.choiceId,
  );
  if (sent.choiceId !== undefined && !choice) return "That is not one of the question's choices.";
  const shown = sent.value === undefined || typeof sent.value === "string" ? sent.value : stringifyJson(sent.value);
  const text = choice?.label ?? shown ?? typed;
  if (text.trim() === "") return "Type a message, or pick one of the choices.";
  addMessage(state, { role: "user", kind: "text", text });
  state.inbox.push({ text, question, choiceId: choice?.id, value: sent.value });
  if (sent.key !== undefined) state.received.push(sent.key);
  state.question = null;
  return undefined;
}

/** Drops all work in progress. The agents' results are then no longer wanted, so they are cancelled. */
export function stop(state: ConversationState): void {
  Object.assign(state, { inbox: [], question: null, turn: null, build: null, guided: null, stalled: {} });
  say(state, "notice", "Stopped. Nothing was changed.");
}
