import type { Json, LookupOption, Workflow } from "@heddle/language";
import type { Build } from "../build/build.ts";
import type { Guided, GuidedAction } from "../guided/state.ts";
import type { Finding, Intent, Message, Proposal, Question, Usage } from "./shapes.ts";

export type Person = { name: string; email: string; timeZone: string };

/** Who takes the answer to a question. */
type Purpose =
  | { kind: "model" | "confirm" | "retry" }
  | { kind: "name"; lookup: string; name: string; options: LookupOption[] }
  /** `choices` is by choice id. `typed` takes a typed answer or a form's value. */
  | { kind: "guided"; choices: Record<string, GuidedAction>; typed: GuidedAction };

export type OpenQuestion = Question & { purpose: Purpose };

export type Answer = { text: string; question: OpenQuestion | null; choiceId?: string; value?: Json };

/** All that is stored of a conversation. Whatever is to be done next follows from it. */
export type ConversationState = {
  format: 1;
  person: Person;
  workflowId: string | null;
  /** The run that the conversation is about. */
  runId: string | null;
  mode: "model" | "guided";
  messages: Message[];
  /** What the person sent that has not been acted on yet. */
  inbox: Answer[];
  /** The keys of the messages that came with one, so that a repeated delivery is taken once. */
  received: string[];
  question: OpenQuestion | null;
  /** The id of the message that the conversation agent has yet to answer. */
  turn: string | null;
  /** Names that a lookup gave as the only match for the person's words. */
  lookedUp: string[];
  /** The id of the message that closed the last approved proposal. What came before it is done with. */
  settledAt: string | null;
  intent: Intent | null;
  build: Build | null;
  guided: Guided | null;
  proposal: Proposal | null;
  /** Why work stopped, by the key of the job that failed. It goes on when the person says so. */
  stalled: Record<string, string>;
  findings: Finding[];
  /** Capabilities that were asked for and are missing. */
  gaps: string[];
  usage: Usage;
  /** Since the last proposal. */
  buildUsage: Usage;
  lastId: number;
};

/** What is being written right now. It is shown, but nothing depends on it. */
export type Live = { text?: string | null; preview?: Workflow | null };

export const noUsage = (): Usage => ({
  calls: 0,
  inputTokens: 0,
  outputTokens: 0,
  cachedTokens: 0,
  modelMs: 0,
  ownMs: 0,
});

export function newConversation(
  start: Pick<ConversationState, "person" | "workflowId" | "runId" | "mode">,
): ConversationState {
  return {
    format: 1,
    ...start,
    messages: [],
    inbox: [],
    received: [],
    question: null,
    turn: null,
    lookedUp: [],
    settledAt: null,
    intent: null,
    build: null,
    guided: null,
    proposal: null,
    stalled: {},
    findings: [],
    gaps: [],
    usage: noUsage(),
    buildUsage: noUsage(),
    lastId: 0,
  };
}

export function nextId(state: ConversationState): string {
  state.lastId += 1;
  return String(state.lastId);
}

export function addMessage(state: ConversationState, message: Omit<Message, "id" | "at">): Message {
  const added = { id: nextId(state), at: new Date().toISOString(), ...message };
  state.messages.push(added);
  return added;
}

export function say(state: ConversationState, kind: Message["kind"], text: string): Message {
  return addMessage(state, { role: "assistant", kind, text });
}

/** Replaces any open question, so there is never more than one. */
export function ask(state: ConversationState, question: Omit<OpenQuestion, "id">): void {
  state.question = { ...question, id: say(state, "question", question.text).id };
}

export function addUsage(state: ConversationState, used: Partial<Usage>): void {
  for (const total of [state.usage, state.buildUsage]) {
    for (const key of Object.keys(total) as (keyof Usage)[]) total[key] += used[key] ?? 0;
  }
}

/** Everything that the person typed or clicked. */
export function ownWords(state: ConversationState): string[] {
  return state.messages.filter((message) => message.role === "user").map((message) => message.text);
}
