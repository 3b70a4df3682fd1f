import { setTimeout as sleep } from "node:timers/promises";
import type { Conversation, Model } from "@heddle/builder";
import { type CaseSpec, PERSON } from "../cases/case.ts";
import { answerAsPerson } from "./actors.ts";
import type { Call } from "./workspace.ts";

export type Subject = { workflowId?: string; runId?: string };
export type Talk = { conversation: Conversation; questions: string[] };

const MOST_TURNS = 10;
const LOOK_AGAIN_MS = 250;

async function settled(call: Call, id: string): Promise<Conversation> {
  for (;;) {
    const conversation = await call("conversations.get", { id });
    if (conversation.status !== "working") return conversation;
    await sleep(LOOK_AGAIN_MS);
  }
}

function openQuestion({ question, messages }: Conversation): string | undefined {
  if (question) return question.choices[0]?.id === "retry" ? undefined : question.text;
  const last = messages.findLast(({ kind }) => kind !== "notice");
  return last?.kind === "text" && /[?？]/.test(last.text) ? last.text : undefined;
}

/** Makes the request, and goes on until the builder proposes, refuses or gives up. The restated task is never read: only the case's correction changes it. */
export async function talk(call: Call, person: Model, spec: CaseSpec, subject: Subject): Promise<Talk> {
  const { id } = await call("conversations.start", { ...subject, text: spec.request, timeZone: PERSON.timeZone });
  const questions: string[] = [];
  let { correction } = spec;
  let conversation = await settled(call, id);
  for (let turn = 0; turn < MOST_TURNS && openQuestion(conversation); turn++) {
    const { question, messages } = conversation;
    const choices = question?.choices ?? [];
    let text: string;
    if (choices[0]?.id === "yes") {
      text = correction ?? choices[0].label;
      correction = undefined;
    } else {
      questions.push(openQuestion(conversation) as string);
      text = await answerAsPerson(
        person,
        spec,
        messages,
        choices.map(({ label }) => label),
      );
    }
    const choice = choices.find(({ label }) => label === text);
    await call("conversations.send", choice ? { id, questionId: question?.id, choiceId: choice.id } : { id, text });
    conversation = await settled(call, id);
  }
  return { conversation, questions };
}
